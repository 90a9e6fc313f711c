import { COLOURS } from "../../canvas/colours";
import { el, setAttribute } from "../../design/dom";
import { fixed, sentence } from "../../design/format";
import { complain, toast } from "../../design/toast";
import { bearingDeg, levelDistance } from "../bearings";
import { Radio } from "../link/radio";
import type { Live } from "../live";
import { MapPane } from "../map/pane";
import { paintCraft, pointOf } from "../map/traffic";
import { type Happening, type Observation, type Rgb, TICKS_PER_S, type Welcome } from "../protocol";
import type { Mark } from "../scene/marks";
import { Rig } from "../scene/rig";
import type { ArenaScene } from "../scene/scene";
import { craftName } from "../teams";
import { IS_TEST } from "../testing";
import { gain, range, tell } from "../wording";
import { Playout, type Pose, poseOf } from "../world/playout";
import type { World } from "../world/world";
import { cueFor, STANDSTILLS, taskOf } from "./coach";
import { type Goal, goalOf, type Prospect, prospects } from "./goal";
import { Helm, MODES, type Mode } from "./helm";
import { FlightBar, TaskCard } from "./hud";
import { Instruments } from "./instruments";
import { Jobs } from "./jobs";
import { Plots } from "./plots";
import { Hands, type Order } from "./sticks";
import { Video } from "./video";

const GOAL_COLOUR: Rgb = [255, 157, 87];
/** The size of the mission's ring, which is how near it must be passed. */
const RING_M = 25;

function announce(what: Happening): void {
  if (what.event === "refused") toast("That job has gone. Take another.");
  const told = tell(what);
  if (!told) return;
  const speeds =
    what.event === "crashed" && what.speed_m_s && what.limit_m_s
      ? ` at ${fixed(what.speed_m_s, 1)} m/s, over the limit of ${what.limit_m_s}`
      : "";
  toast(`${sentence(told.text)}${speeds}: ${gain(told.amount)}`, 3000);
}

/** One helicopter, flown by hand. */
export class Flight {
  readonly root: HTMLElement;
  readonly video = new Video();
  private readonly hands = new Hands(
    () => this.radio !== null,
    (order) => this.perform(order),
  );
  private readonly helm: Helm;
  private readonly rig = new Rig(3);
  private readonly task = new TaskCard();
  private readonly bar: FlightBar;
  private readonly instruments = new Instruments();
  private readonly plots = new Plots();
  private readonly jobs = new Jobs((command) => this.radio?.send(command));
  private readonly minimap: MapPane;
  private playout = new Playout();
  private radio: Radio | null = null;
  private welcome: Welcome | null = null;
  private seen: Observation | null = null;
  private goal: Goal | null = null;
  private prospects: Prospect[] = [];
  /** Counts the starts and stops, so that a start that was left meanwhile takes no seat. */
  private turn = 0;
  private answer = { dueMs: 0, timer: 0 };

  constructor(
    private readonly live: Live,
    private readonly world: World,
    private readonly scene: ArenaScene,
    private readonly leave: () => void,
  ) {
    this.helm = new Helm((x, y, marginM) => world.topM(x, y, marginM));
    this.bar = new FlightBar({
      leave,
      setMode: (mode) => this.arrange(mode),
      togglePlots: () => this.arrange(this.helm.mode, !this.plots.root.hidden),
    });
    this.minimap = new MapPane(world.sizeM, {}, 0.2);
    this.minimap.root.classList.add("minimap");
    this.hands.left.root.classList.add("left");
    this.hands.right.root.classList.add("right");
    const parts = [
      this.bar,
      this.task,
      this.jobs,
      this.plots,
      this.video,
      this.instruments,
      this.minimap,
      this.hands.left,
      this.hands.right,
    ];
    this.root = el("div", "flying", el("div", "over", ...parts.map(({ root }) => root)));
    this.arrange("easy", innerWidth < 1200);
  }

  async start(token: string, seat: number): Promise<void> {
    const turn = ++this.turn;
    [this.welcome, this.seen, this.prospects, this.playout] = [null, null, [], new Playout()];
    this.plots.clear();
    this.jobs.show([], false);
    this.task.show({ kind: "", title: "Connecting…" }, { text: "" }, this.hands.device);
    this.rig.frame(0, 13, 30);
    this.scene.moveTo(this.root);
    // The easy way of flying keeps clear only of ground that it knows.
    await this.world.land.survey();
    if (turn !== this.turn) return;
    this.radio = new Radio(token, seat, {
      welcome: (welcome) => {
        this.welcome = welcome;
      },
      observe: (seen) => this.observe(seen),
      trouble: (message, final) => {
        if (final) this.leave();
        complain(message);
      },
    });
  }

  stop(): void {
    this.turn++;
    clearTimeout(this.answer.timer);
    this.radio?.close();
    this.radio = null;
  }

  frame(elapsedS: number): void {
    const { live, world, rig, goal, seen, welcome } = this;
    setAttribute(this.root, "data-waiting", !seen);
    if (!welcome) return;
    const phase = live.snapshot?.phase ?? "running";
    if (phase !== "running") this.task.show(...STANDSTILLS[phase], this.hands.device);
    this.plots.paint();
    // The feed is later than the craft's own observations.
    const poses = [...live.poses()];
    if (seen) poses[welcome.craft] = this.playout.at(performance.now() / 1000)[0] ?? null;
    const own = poses[welcome.craft];
    if (!own) {
      this.paintBlindZone();
      return;
    }
    rig.follow(own, elapsedS);
    const marks: Mark[] = [];
    if (goal?.pad === null)
      marks.push({ style: "ring", at: goal.at, colour: GOAL_COLOUR, radiusM: RING_M, leastPx: 14 });
    else if (goal)
      marks.push({
        style: "beam",
        at: goal.at,
        colour: GOAL_COLOUR,
        heightM: 700,
        radiusM: 0.6,
        leastPx: 4,
        opacity: 0.9,
      });
    const toGoM = goal ? levelDistance(own.at, goal.at) : 0;
    const captions =
      goal && toGoM > 60
        ? [
            {
              at: goal.at,
              text: `${goal.pad === null ? "Ring" : `Pad ${goal.pad}`} · ${range(toGoM)}`,
            },
          ]
        : [];
    const nameOf = (craft: number) =>
      craft === welcome.craft ? null : craftName(live.contest, craft);
    this.scene.draw({ world, rig, poses, marks, captions, nameOf }, elapsedS);
    this.paintMinimap(poses, own, toGoM);
  }

  private arrange(mode: Mode, hidesPlots = Boolean(this.plots.root.hidden)): void {
    [this.helm.mode, this.plots.root.hidden] = [mode, hidesPlots];
    this.bar.show(mode, !hidesPlots);
  }

  private perform(order: Order): void {
    const [shortest] = this.prospects;
    if (order === "next-mode") {
      const modes = Object.keys(MODES) as Mode[];
      this.arrange(modes[modes.indexOf(this.helm.mode) + 1] ?? "easy");
    } else if (shortest && !this.seen?.job)
      this.radio?.send({ type: "take", job: shortest.job.id });
  }

  private observe(seen: Observation): void {
    const { world, welcome } = this;
    const { position_m: at, mission, job } = seen;
    if (!welcome) return;
    const goal = goalOf(seen, world);
    [this.seen, this.goal] = [seen, goal];
    this.playout.hear(seen.tick, [poseOf(seen, welcome.craft)], performance.now() / 1000);
    this.plots.hear(seen);
    seen.events?.forEach(announce);
    if (!at) this.prospects = [];
    else if (seen.offers) this.prospects = prospects(seen.offers, at, world);
    this.jobs.show(mission && mission.name !== "deliver" ? [] : this.prospects, job !== undefined);
    this.task.show(taskOf(seen, goal), cueFor(seen, goal, this.helm.mode), this.hands.device);
    const wayDeg = goal ? at && bearingDeg(at, goal.at) : mission?.heading_deg;
    this.instruments.show(seen, welcome.tank_kg, wayDeg);
    setAttribute(this.root, "data-blind", !at);
    setAttribute(this.root, "data-device", this.hands.device);

    if (welcome.lockstep && !IS_TEST) this.steerWhenDue(seen);
    else this.steer(seen);
  }

  /** A lockstep game runs as fast as it is answered, and a person needs ten ticks a second. */
  private steerWhenDue(seen: Observation): void {
    clearTimeout(this.answer.timer);
    const dueMs = Math.max(this.answer.dueMs + 1000 / TICKS_PER_S, performance.now());
    this.answer = { dueMs, timer: setTimeout(() => this.steer(seen), dueMs - performance.now()) };
  }

  private steer(seen: Observation): void {
    // Nobody is at the controls of a hidden tab, so the failsafe takes over. In lockstep all would wait.
    if (document.hidden && !this.welcome?.lockstep) return;
    this.radio?.send({ ...this.helm.steer(this.hands.read(), seen, this.goal), tick: seen.tick });
  }

  /** The lights and the goal, to steer by. Where the craft is, the pilot must work out. */
  private paintBlindZone(): void {
    const zone = this.world.map.blind_zone;
    if (!zone) return;
    this.minimap.show([zone.x_m, zone.y_m], 2.2 * zone.radius_m);
    const pen = this.minimap.paint(this.world);
    if (this.goal) pen?.dot(pointOf(this.goal.at), 5, COLOURS.accent, COLOURS.ink);
  }

  private paintMinimap(poses: readonly (Pose | null)[], own: Pose, toGoM: number): void {
    this.minimap.show(pointOf(own.at), Math.max(2.4 * toGoM, 2000));
    const pen = this.minimap.paint(this.world);
    if (!pen) return;
    if (this.goal) {
      pen.line([own.at, this.goal.at].map(pointOf), {
        colour: COLOURS.accent,
        width: 2,
        dash: [4, 5],
      });
      pen.dot(pointOf(this.goal.at), 5, COLOURS.accent, COLOURS.ink);
    }
    paintCraft(pen, poses, 3.5, null);
    paintCraft(pen, [own], 8, null);
  }
}
