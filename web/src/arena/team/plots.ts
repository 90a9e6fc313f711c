import { Chart } from "../../canvas/chart";
import { COLOURS } from "../../canvas/colours";
import { el } from "../../design/dom";
import { note, swatch } from "../../design/fields";
import { type Observation, TICKS_PER_S } from "../protocol";

const SPAN_S = 15;
const KEPT = SPAN_S * TICKS_PER_S + 1;

/** Each of the assist's loops: the value that it holds, and the control that it moves. */
const LOOPS = [
  { title: "Pitch, °", value: "pitch_deg", output: "pitch", most: 30 },
  { title: "Roll, °", value: "roll_deg", output: "roll", most: 30 },
  { title: "Climb, m/s", value: "climb_m_s", output: "collective", most: 10 },
  { title: "Turn, °/s", value: "turn_deg_s", output: "pedal", most: 60 },
] as const;

/** The last seconds of wanted value, actual value and output. */
export class Plots {
  private readonly charts = LOOPS.map((loop) => ({ ...loop, chart: new Chart(loop.title) }));
  readonly root = el(
    "section",
    { class: "plots panel", "aria-label": "Plots" },
    el(
      "p",
      "legend",
      swatch(COLOURS.ink, "Wanted", "dashed"),
      swatch(COLOURS.accent, "Actual"),
      swatch(COLOURS.cool, "Output"),
    ),
    ...this.charts.map(({ chart }) => chart.root),
    note("An output’s whole travel fills the plot’s height."),
  );
  private seen: Observation[] = [];
  private isStale = false;

  hear(seen: Observation): void {
    if (this.seen.push(seen) > KEPT) this.seen.shift();
    this.isStale = true;
  }

  clear(): void {
    this.seen = [];
  }

  paint(): void {
    if (!this.isStale || this.root.hidden) return;
    this.isStale = false;
    const line = (read: (seen: Observation) => number) => [
      ...Array<number>(KEPT - this.seen.length).fill(NaN),
      ...this.seen.map(read),
    ];
    for (const { chart, value, output, most } of this.charts) {
      const travel = (position: number) => (output === "collective" ? 2 * position - 1 : position);
      chart.show({
        across: [-SPAN_S, 0],
        step: 1 / TICKS_PER_S,
        range: [-most, most],
        ticks: [0],
        series: [
          {
            colour: COLOURS.cool,
            width: 1,
            values: line(({ helm }) => most * travel(helm.output[output])),
          },
          { colour: COLOURS.accent, width: 2, values: line((seen) => seen[value]) },
          {
            colour: COLOURS.ink,
            dash: [4, 4],
            values: line(({ helm }) => helm.wanted?.[value] ?? NaN),
          },
        ],
      });
    }
  }
}
