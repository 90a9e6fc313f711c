import { el, setText, svg } from "../../design/dom";
import { type Quantity, spaced } from "../../design/format";

const WIDTH = 1000;
const HEIGHT = 100;

/** The line of `values` over `times`, and the height of zero, in a box that holds them both. */
export function traceOf(times: number[], values: number[], endS: number): [string, number] {
  const low = values.reduce((least, value) => Math.min(least, value), 0);
  const high = values.reduce((most, value) => Math.max(most, value), 0);
  const y = (value: number) => HEIGHT * (1 - (value - low) / (high - low || 1));
  const points = values.map(
    (value, row) =>
      `${((WIDTH * (times[row] ?? 0)) / (endS || 1)).toFixed(1)} ${y(value).toFixed(1)}`,
  );
  return [`M${points.join("L") || "0 0"}`, y(0)];
}

/** One quantity over a whole flight, with its value at the cursor. */
export class Plot {
  private readonly value = el("b");
  private readonly area = svg("path", { class: "area" });
  private readonly line = svg("path", { class: "line" });
  readonly label: HTMLElement;
  readonly graph = svg(
    "svg",
    { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, preserveAspectRatio: "none", "aria-hidden": "true" },
    this.area,
    this.line,
  );

  constructor(
    name: string,
    private readonly format: (value: number) => Quantity,
  ) {
    this.label = el("div", {}, el("span", {}, name), this.value);
  }

  draw(times: number[], values: number[], endS: number): void {
    const [line, zero] = traceOf(times, values, endS);
    this.line.setAttribute("d", line);
    this.area.setAttribute("d", `${line}V${zero}H0z`);
  }

  show(value: number): void {
    setText(this.value, spaced(this.format(value)));
  }
}
