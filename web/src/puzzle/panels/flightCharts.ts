import { Chart, type Plot } from "../../canvas/chart";
import { el, setFlag } from "../../design/dom";
import { COLOURS } from "../colours";
import type { Game, Rules, Tape } from "../types";

/** A game's speeds and controls, and the bot's time if it is known, on one cursor. */
export class FlightCharts {
  readonly root = el("div", "charts");
  private readonly charts: Chart[];

  constructor(
    private readonly rules: Rules,
    onPick?: (turn: number) => void,
  ) {
    const titles = ["h_speed", "v_speed", "rotate", "power", "Time, ms"];
    this.charts = titles.map((title) => new Chart(title, [], onPick));
    this.root.append(...this.charts.map(({ root }) => root));
  }

  show({ states }: Game, { turns }: Tape, cursor: number): void {
    const { max_h_speed, max_v_speed, max_angle, max_power } = this.rules;
    const column = (place: number, colour: string) => [
      { values: states.map(({ exact, shown }) => exact[place] ?? shown[place] ?? NaN), colour },
    ];
    const speed = (place: number, limit: number): Omit<Plot, "across"> => ({
      series: column(place, COLOURS.cool),
      ticks: [-limit, limit, 0],
      band: [-limit, limit],
    });
    const times = turns.map(({ ms }) => ms ?? NaN);
    const plots = [
      speed(2, max_h_speed),
      speed(3, max_v_speed),
      { series: column(5, COLOURS.accent), ticks: [0, -max_angle, max_angle] },
      { series: column(6, COLOURS.accent), ticks: [0, max_power] },
      times.some(Number.isFinite) ? { series: [{ values: times, colour: COLOURS.violet }] } : null,
    ];
    for (const [place, chart] of this.charts.entries()) {
      const plot = plots[place];
      setFlag(chart.root, "hidden", !plot);
      if (plot) chart.show({ ...plot, across: [0, Math.max(states.length - 1, 1)], cursor });
    }
  }
}
