import { COLOURS } from "../../canvas/colours";
import type { Pen } from "../../canvas/pen";
import { clamp } from "../../canvas/viewport";
import { el } from "../../design/dom";
import { switchRow } from "../../design/switch";
import type { Live } from "../live";
import { Leaders } from "../scores/leaders";
import { News } from "../scores/news";
import type { Screen } from "../screen";
import { craftName, teamColour, teamOf } from "../teams";
import { money } from "../wording";
import type { Pose } from "../world/playout";
import type { World } from "../world/world";
import { padColour } from "./features";
import { Labels } from "./labels";
import { MapPane } from "./pane";
import { nearestCraft, paintCraft, paintTrails, pointOf } from "./traffic";

/** With more craft than this, only a chosen team's are named until the map is zoomed in. */
const FEW_CRAFT = 24;
const NAMED_SCALE = 0.1;

function key(shape: string, colour: string, label: string): HTMLElement {
  const node = el("span", `key ${shape}`, label);
  node.style.setProperty("--colour", colour);
  return node;
}

export const padKeys = () => [
  key("square", padColour(false), "Pad"),
  key("square", padColour(true), "Pad with fuel"),
];

export class MapScreen implements Screen {
  readonly root: HTMLElement;
  private readonly pane: MapPane;
  private readonly leaders = new Leaders((team) => this.choose(team));
  private readonly news = new News(4);
  private readonly routes = switchRow(
    "Routes on offer",
    "Where each waiting cargo is bound",
    () => {},
  );
  private chosen: number | null = null;

  constructor(
    private readonly live: Live,
    private readonly world: World,
  ) {
    this.pane = new MapPane(world.sizeM, {
      tap: (place, reachM) => {
        const craft = nearestCraft(live.poses(), place, reachM);
        this.choose(craft === null ? null : teamOf(craft));
      },
    });
    const legend = el(
      "p",
      "legend",
      ...padKeys(),
      key("ring", COLOURS.good, "Cargo waiting"),
      key("dart", COLOURS.ink, "Craft; a white rim is cargo"),
    );
    const side = el("aside", {}, this.leaders.root, this.news.root, this.routes.root, legend);
    this.root = el("div", "split", this.pane.root, side);
  }

  frame(): void {
    const { live, pane, chosen } = this;
    const { snapshot, contest } = live;
    const pen = pane.paint(this.world);
    if (!snapshot || !pen) return;
    this.leaders.show(contest, snapshot.teams, chosen);
    this.news.show(contest, snapshot.news);
    const poses = live.poses();
    this.paintJobs(pen, poses);
    // The newest frame may be ahead of where the craft are drawn.
    paintTrails(pen, live.recent.slice(0, -1), poses, chosen);
    const sizePx = clamp(Math.min(...pane.view.sizePx) / 125, 4.5, 10);
    paintCraft(pen, poses, sizePx, chosen);
    const labels = new Labels(pen, Math.max(11, 1.7 * sizePx));
    const namesAll = poses.length <= FEW_CRAFT || pane.view.pixelsAMetre > NAMED_SCALE;
    for (const pose of poses) {
      if (!pose || (chosen === null ? !namesAll : teamOf(pose.craft) !== chosen)) continue;
      labels.write(pointOf(pose.at), craftName(contest, pose.craft), COLOURS.ink, 2.6 * sizePx);
    }
  }

  private choose(team: number | null): void {
    this.chosen = team === this.chosen ? null : team;
  }

  private paintJobs(pen: Pen, poses: readonly (Pose | null)[]): void {
    const { offers, snapshot } = this.live;
    const at = (pad: number) => pointOf(this.world.padPlace(pad));
    const scale = this.pane.view.pixelsAMetre;
    if (this.routes.input.checked) {
      pen.lines(
        offers.map(({ from, to }) => [at(from), at(to)]),
        { colour: COLOURS.good, alpha: 0.35 },
      );
    }
    const bestPay = new Map<number, number>();
    for (const { from, pay } of offers) bestPay.set(from, Math.max(pay, bestPay.get(from) ?? 0));
    const radiusPx = Math.max(Math.min(3 + 60 * scale, 10), 26 * scale);
    const { context } = pen;
    [context.strokeStyle, context.lineWidth] = [COLOURS.good, 1];
    // From afar there are hundreds, which must not outshine the craft.
    context.globalAlpha = clamp(11 * scale, 0.4, 1);
    for (const pad of bestPay.keys()) {
      context.beginPath();
      context.arc(...pen.toPx(at(pad)), radiusPx, 0, 2 * Math.PI);
      context.stroke();
    }
    context.globalAlpha = 1;
    for (const [pad, pay] of scale > NAMED_SCALE ? bestPay : []) {
      pen.text(at(pad), money(pay), {
        colour: COLOURS.good,
        align: "left",
        shift: [radiusPx + 4, 0],
      });
    }
    for (const pose of poses) {
      const job = pose && snapshot?.craft[pose.craft]?.job;
      if (!job) continue;
      const team = teamOf(pose.craft);
      if (this.chosen === null ? poses.length > FEW_CRAFT : team !== this.chosen) continue;
      const stops = (job.loaded ? [job.to] : [job.from, job.to]).map(at);
      pen.line([pointOf(pose.at), ...stops], {
        colour: teamColour(team),
        width: 1.5,
        dash: [3, 6],
      });
      pen.dot(at(job.to), 4, teamColour(team), COLOURS.ink);
    }
  }
}
