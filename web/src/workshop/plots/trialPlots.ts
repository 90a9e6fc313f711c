import { COLOURS } from "../../canvas/colours";
import type { Pen } from "../../canvas/pen";
import type { Point } from "../../canvas/point";
import { el, setText } from "../../design/dom";
import { swatch } from "../../design/fields";
import { distance, spaced } from "../../design/format";
import type { Ellipse, TrialFlight, TrialProgress } from "../engine/types";
import { amount, figure } from "../wording";
import { rangeOf } from "./axis";
import { Graph } from "./graph";

const BINS = 30;
const REACH_PX = 16;
/** A target further off than this many times the scatter would shrink the scatter to a dot. */
const TARGET_WITHIN = 12;

const SPREADS = [
  ["fuel_used_kg", "Fuel", "kg"],
  ["time_s", "Time", "s"],
  ["peak_acceleration_m_s2", "Peak acceleration", "m/s²"],
  ["descent_rate_m_s", "Descent at the end", "m/s"],
] as const;

function outlineOf({ semi_major_m, semi_minor_m, bearing_deg }: Ellipse): Point[] {
  const bearing = (bearing_deg * Math.PI) / 180;
  return Array.from({ length: 97 }, (_, step) => {
    const angle = (step * Math.PI) / 48;
    const [along, across] = [semi_major_m * Math.cos(angle), semi_minor_m * Math.sin(angle)];
    const [sin, cos] = [Math.sin(bearing), Math.cos(bearing)];
    return [along * sin + across * cos, along * cos - across * sin];
  });
}

const siteOf = ({ east_m, north_m }: TrialFlight): Point => [east_m ?? NaN, north_m ?? NaN];

function paintHistogram(pen: Pen, counts: readonly number[], [low, high]: Point, colour: string) {
  const width = (high - low) / BINS;
  // At least a sliver, so that one failure among thousands shows.
  const least = Math.max(...counts) / 40;
  for (const [bin, count] of counts.entries()) {
    if (count === 0) continue;
    const top = Math.max(count, least);
    pen.box([low + (bin + 0.08) * width, 0], [low + (bin + 0.92) * width, top], colour, 0.85);
  }
}

/** Where a trial's flights came down, and how their figures are spread. */
export class TrialPlots {
  private readonly size = el("span", "readouts");
  private readonly targetKey = swatch(COLOURS.warn, "Target");
  private readonly map = new Graph(
    "Touchdowns (m)",
    swatch(COLOURS.good, "Passed"),
    swatch(COLOURS.bad, "Failed"),
    this.targetKey,
    this.size,
  );
  private readonly spreads = SPREADS.map(([key, title, unit]) => {
    const readout = el("span", "readouts");
    return { key, unit, readout, graph: new Graph(title, readout) };
  });
  readonly mapRoot = this.map.root;
  readonly spreadsRoot = el("div", "trial-plots", ...this.spreads.map((s) => s.graph.root));
  private down: readonly TrialFlight[] = [];

  constructor(replay: (flight: number) => void) {
    const { surface } = this.map;
    surface.onTap((at) => {
      const flight = this.nearest(at);
      if (flight) replay(flight.flight);
    });
    surface.canvas.addEventListener("pointermove", (event) => {
      const flight = this.nearest(surface.placeOf(event));
      surface.canvas.style.cursor = flight ? "pointer" : "";
      surface.canvas.title = flight ? `Flight ${flight.flight}: ${flight.reason ?? "passed"}` : "";
    });
  }

  show(progress: TrialProgress): void {
    this.showMap(progress);
    for (const { key, unit, readout, graph } of this.spreads) {
      const range = rangeOf([progress.flights.map((flight) => flight[key])], 0.02);
      const [all, failed] = [new Array<number>(BINS).fill(0), new Array<number>(BINS).fill(0)];
      for (const flight of progress.flights) {
        const bin = Math.floor((BINS * (flight[key] - range[0])) / (range[1] - range[0]));
        for (const counts of flight.passed ? [all] : [all, failed])
          counts[bin] = (counts[bin] ?? 0) + 1;
      }
      graph.show({
        across: { range },
        up: { range: [0, Math.max(...all, 1)], isWhole: true },
        paint(pen) {
          const passed = all.map((count, bin) => (count > (failed[bin] ?? 0) ? count : 0));
          paintHistogram(pen, passed, range, COLOURS.good);
          paintHistogram(pen, failed, range, COLOURS.bad);
        },
      });
      const spread = progress.summary[key];
      setText(
        readout,
        spread ? `90% in ${figure(spread.p5)} to ${amount(spread.p95, unit)}` : unit,
      );
    }
  }

  private showMap({ flights, summary: { ellipse }, target }: TrialProgress): void {
    // Failures last, so that they are on top.
    const down = flights.filter((flight) => flight.east_m !== null);
    this.down = down.sort((a, b) => Number(b.passed) - Number(a.passed));
    this.map.root.hidden = down.length === 0;
    const outline = ellipse ? outlineOf(ellipse) : [];
    const places: Point[] = [[-0.5, -0.5], [0.5, 0.5], ...outline, ...down.map(siteOf)];
    const awayM = target ? Math.hypot(target.east_m, target.north_m) : Infinity;
    const reachM = Math.max(...places.map((place) => Math.hypot(...place)));
    const aim: Point | null =
      target && awayM < TARGET_WITHIN * reachM ? [target.east_m, target.north_m] : null;
    const [east, north] = [0, 1].map((axis) =>
      [...places, aim ?? [0, 0]].map((place) => place[axis] ?? 0),
    );
    this.map.show({
      across: { range: rangeOf([east ?? []], 0.06) },
      up: { range: rangeOf([north ?? []], 0.06) },
      isMap: true,
      paint(pen) {
        pen.fill(outline, COLOURS.cool, 0.08);
        pen.line(outline, { colour: COLOURS.cool, width: 1.5 });
        const radius = down.length > 300 ? 1.5 : 2.5;
        for (const flight of down) {
          if (flight.passed) pen.dot(siteOf(flight), radius, COLOURS.good);
          else pen.dot(siteOf(flight), radius + 1.5, COLOURS.bad);
        }
        if (aim) pen.dot(aim, 7, "transparent", COLOURS.warn);
      },
    });
    this.targetKey.hidden = !aim;
    const axes = [ellipse?.semi_major_m, ellipse?.semi_minor_m].map((m) =>
      spaced(distance(2 * (m ?? 0))),
    );
    const beyond = target && !aim ? `; the target is ${spaced(distance(awayM))} away` : "";
    setText(this.size, `99% ellipse: ${axes.join(" × ")}${beyond}`);
  }

  /** A failure in reach is preferred to a pass that is nearer. */
  private nearest([x, y]: Point): TrialFlight | undefined {
    const inReach = this.down.flatMap((flight) => {
      const [right, down] = this.map.toPx(siteOf(flight));
      const px = Math.hypot(right - x, down - y);
      return px < REACH_PX ? { flight, rank: px + (flight.passed ? REACH_PX : 0) } : [];
    });
    return inReach.sort((a, b) => a.rank - b.rank)[0]?.flight;
  }
}
