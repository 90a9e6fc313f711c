import { COLOURS } from "../../canvas/colours";
import { clamp } from "../../canvas/viewport";
import { iconButton, Segments } from "../../design/buttons";
import { el, setFlag, setText } from "../../design/dom";
import { fixed } from "../../design/format";
import { HeldKeys } from "../../input/keys";
import { levelDistance, moved } from "../bearings";
import type { Live } from "../live";
import { MapPane } from "../map/pane";
import { nearestCraft, paintCraft, pointOf } from "../map/traffic";
import { CRAFT_PER_TEAM, type Place, type Snapshot } from "../protocol";
import type { Mark } from "../scene/marks";
import { Rig } from "../scene/rig";
import type { ArenaScene } from "../scene/scene";
import { Leaders } from "../scores/leaders";
import { News } from "../scores/news";
import type { Screen } from "../screen";
import { craftName, teamColour, teamOf, teamRgb } from "../teams";
import { doing, range } from "../wording";
import type { Pose } from "../world/playout";
import type { World } from "../world/world";
import { type Cut, Director } from "./director";

const CAMERAS = { director: "Director", follow: "Follow", free: "Free" };
type Camera = keyof typeof CAMERAS;

/** The way that each key moves the free camera, from where it looks. */
const MOVES_DEG: Record<string, number> = {
  KeyW: 0,
  ArrowUp: 0,
  KeyD: 90,
  ArrowRight: 90,
  KeyS: 180,
  ArrowDown: 180,
  KeyA: 270,
  ArrowLeft: 270,
};
const STEPS: Record<string, number> = { Comma: -1, Period: 1 };

/** The contest in 3D. */
export class WatchScreen implements Screen {
  readonly root: HTMLElement;
  private readonly rig = new Rig(4);
  private readonly director: Director;
  private readonly cameras = new Segments("Camera", CAMERAS, (camera) => this.use(camera));
  private readonly leaders = new Leaders((team) => this.followTeam(team), 10);
  private readonly news = new News(4);
  private readonly minimap: MapPane;
  private readonly name = el("bdi", "badge");
  private readonly activity = el("p");
  private readonly figures = el("small");
  private readonly subject = el("div", "subject panel", this.name, this.activity, this.figures);
  private readonly hint = el(
    "p",
    "hint panel",
    "Drag to look round. Move with W A S D, or tap the map.",
  );
  private readonly keys = new HeldKeys(({ code }) => {
    if (!this.root.isConnected) return null;
    const step = STEPS[code];
    if (step) this.step(step);
    return step ? "used" : code in MOVES_DEG ? "held" : null;
  });
  private camera: Camera = "director";
  private craft: number | null = null;
  private cut: Cut | null = null;

  constructor(
    private readonly live: Live,
    private readonly world: World,
    private readonly scene: ArenaScene,
  ) {
    this.director = new Director((pad) => world.padPlace(pad));
    this.minimap = new MapPane(world.sizeM, {
      tap: ([x, y], reachM) => {
        const craft = this.camera === "free" ? null : nearestCraft(live.poses(), [x, y], reachM);
        if (craft !== null) return this.follow(craft);
        this.use("free");
        this.rig.lookAt([x, y, world.surfaceM(x, y)]);
      },
    });
    this.minimap.root.classList.add("minimap");
    const tools = el(
      "div",
      "cameras panel",
      this.cameras.root,
      iconButton("Previous craft", "slower", () => this.step(-1), ","),
      iconButton("Next craft", "faster", () => this.step(1), "."),
    );
    this.leaders.root.classList.add("panel");
    const parts = [
      tools,
      this.leaders.root,
      this.news.root,
      this.subject,
      this.hint,
      this.minimap.root,
    ];
    this.root = el("div", "watch", el("div", "over", ...parts));
    this.cameras.show(this.camera);
    this.rig.lookAt(this.middle);
  }

  enter(): void {
    this.scene.moveTo(this.root, {
      look: () => this.camera === "director" && this.use(this.craft === null ? "free" : "follow"),
      pick: (craft) => this.follow(craft),
    });
  }

  frame(elapsedS: number): void {
    const { live, world, rig } = this;
    const { snapshot, contest } = live;
    if (!snapshot) return;
    const poses = live.poses();
    this.aim(snapshot, elapsedS);
    const pose = this.craft === null ? null : poses[this.craft];
    if (pose) rig.follow(pose, elapsedS);
    const goal = this.describe(snapshot);
    const colour = teamRgb(teamOf(this.craft ?? 0));
    const marks: Mark[] = goal
      ? [
          {
            style: "beam",
            at: goal,
            colour,
            heightM: 250,
            radiusM: 1.5,
            leastPx: 2.5,
            opacity: 0.7,
          },
        ]
      : [];
    const nameOf = (craft: number) => (craft === this.craft ? null : craftName(contest, craft));
    this.scene.draw({ world, rig, poses, marks, nameOf }, elapsedS);
    this.leaders.show(contest, snapshot.teams, this.craft === null ? null : teamOf(this.craft));
    this.news.show(contest, snapshot.news);
    this.paintMinimap(poses);
  }

  private get middle(): Place {
    return [this.world.sizeM / 2, this.world.sizeM / 2, this.world.map.water_m];
  }

  private use(camera: Camera): void {
    if (camera === "free" && this.camera !== "free") {
      this.rig.frame(this.rig.turnDeg, 24, Math.max(this.rig.distanceM, 1200));
      this.craft = null;
    }
    [this.camera, this.cut] = [camera, null];
    this.cameras.show(camera);
    if (camera === "follow" && this.craft === null) {
      this.follow(nearestCraft(this.live.poses(), pointOf(this.rig.focus), Infinity) ?? 0);
    }
  }

  private follow(craft: number): void {
    if (this.camera !== "follow") this.rig.frame(-30, 10, 30);
    this.craft = craft;
    this.use("follow");
  }

  /** Choosing a team again goes on to its next craft. */
  private followTeam(team: number): void {
    const { craft, camera } = this;
    const next = craft !== null && teamOf(craft) === team ? craft + Number(camera === "follow") : 0;
    this.follow(team * CRAFT_PER_TEAM + (next % CRAFT_PER_TEAM));
  }

  private step(by: number): void {
    const count = this.live.contest.teams.length * CRAFT_PER_TEAM;
    this.follow(this.craft === null ? 0 : (this.craft + by + count) % count);
  }

  private aim(snapshot: Snapshot, elapsedS: number): void {
    const { rig, world } = this;
    const held = new Set(this.keys.read());
    if (held.size > 0) this.use("free");
    if (this.camera === "director") {
      const cut = this.director.direct(snapshot, elapsedS);
      if (cut !== this.cut) rig.frame(cut.turnDeg, cut.downDeg, cut.distanceM);
      [this.cut, this.craft] = [cut, cut.craft];
      if (cut.craft === null) rig.lookAt(this.middle);
      rig.turnDeg += cut.driftDegS * elapsedS;
    } else if (this.camera === "free") {
      let at = rig.focus;
      const strideM = elapsedS * (0.7 * rig.distanceM + 30);
      for (const code of held) at = moved(at, rig.headingDeg + (MOVES_DEG[code] ?? 0), strideM);
      const [x, y] = [clamp(at[0], 0, world.sizeM), clamp(at[1], 0, world.sizeM)];
      rig.lookAt([
        x,
        y,
        at[2] + (world.surfaceM(x, y) + 5 - at[2]) * (1 - Math.exp(-3 * elapsedS)),
      ]);
    }
  }

  /** Fills in the caption, and gives the place that the followed craft is bound for. */
  private describe({ craft }: Snapshot): Place | null {
    const view = this.craft === null ? undefined : craft[this.craft];
    setFlag(this.subject, "hidden", !view);
    setFlag(this.hint, "hidden", this.camera !== "free");
    if (!view || this.craft === null) return null;
    const { job, position_m: at, velocity_m_s, fuel_kg } = view;
    const goal = job ? this.world.padPlace(job.loaded ? job.to : job.from) : null;
    setText(this.name, craftName(this.live.contest, this.craft));
    this.name.style.setProperty("--colour", teamColour(teamOf(this.craft)));
    setText(this.activity, doing(view));
    const figures = [
      velocity_m_s && `${fixed(Math.hypot(...velocity_m_s), 0)} m/s`,
      at && goal && `${range(levelDistance(at, goal))} to go`,
      `${fixed(fuel_kg, 0)} kg of fuel`,
    ];
    setText(this.figures, figures.filter(Boolean).join(" · "));
    return goal;
  }

  private paintMinimap(poses: readonly (Pose | null)[]): void {
    this.minimap.show(pointOf(this.middle), this.world.sizeM);
    const pen = this.minimap.paint(this.world);
    if (!pen) return;
    const { focus, headingDeg } = this.rig;
    const reachM = 34 / this.minimap.view.pixelsAMetre;
    const edges = [-30, 0, 30].map((offDeg) => moved(focus, headingDeg + offDeg, reachM));
    pen.fill([focus, ...edges].map(pointOf), COLOURS.ink, 0.35);
    paintCraft(pen, poses, 3.5, this.craft === null ? null : teamOf(this.craft));
  }
}
