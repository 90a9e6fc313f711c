import { COLOURS } from "../../canvas/colours";
import type { Stroke } from "../../canvas/pen";
import { el } from "../../design/dom";
import { swatch } from "../../design/fields";
import type { Profile, SearchProgress } from "../engine/types";
import { rangeOf } from "./axis";
import { curve, Graph } from "./graph";

/** How a search is getting on: its scores by generation, and how its candidates come down. */
export class SearchPlots {
  private readonly fitness = new Graph(
    "Fitness by generation",
    swatch(COLOURS.accent, "Best"),
    swatch(COLOURS.cool, "Median"),
  );
  private readonly costUnit = el("span");
  private readonly cost = new Graph("The best one’s cost", this.costUnit);
  private readonly descents = new Graph(
    "Height (m) against descent rate (m/s)",
    swatch(COLOURS.good, "Passes"),
    swatch(COLOURS.bad, "Fails"),
    swatch(COLOURS.soft, "First generation", "dashed"),
  );
  readonly root = el("div", "search-plots", this.fitness.root, this.cost.root, this.descents.root);
  private first: readonly Profile[] = [];

  clear(costUnit: string): void {
    this.first = [];
    this.costUnit.textContent = costUnit;
    for (const graph of [this.fitness, this.cost, this.descents]) graph.show(null);
  }

  showHistory({ history, generations }: SearchProgress): void {
    const numbers = history.map((_, place) => place + 1);
    const across = { range: [0, Math.max(generations, 1)], isWhole: true } as const;
    const best = history.map((generation) => generation.best_fitness);
    const median = history.map((generation) => generation.median_fitness);
    const costs = history.map((generation) => generation.best_cost);
    this.fitness.show({
      across,
      up: { range: rangeOf([best, median], 0.05) },
      paint(pen) {
        curve(pen, numbers, median, { colour: COLOURS.cool, width: 1 });
        curve(pen, numbers, best, { colour: COLOURS.accent, width: 2 });
      },
    });
    this.cost.show({
      across,
      up: { range: rangeOf([costs], 0.05) },
      paint: (pen) => curve(pen, numbers, costs, { colour: COLOURS.accent, width: 2 }),
    });
  }

  showProfiles(profiles: readonly Profile[]): void {
    if (profiles.length === 0) return;
    if (this.first.length === 0) this.first = profiles;
    const { first } = this;
    const all = [...first, ...profiles];
    const rates = rangeOf([[0], ...all.map((profile) => profile.descent_rate_m_s)], 0);
    const heights = rangeOf([[0], ...all.map((profile) => profile.height_m)], 0);
    this.descents.show({
      across: { range: [rates[0], 1.3 * rates[1]], isStretched: true },
      up: { range: [0, 1.2 * heights[1]], isStretched: true },
      paint(pen) {
        const draw = ({ descent_rate_m_s, height_m }: Profile, stroke: Stroke) =>
          curve(pen, descent_rate_m_s, height_m, stroke);
        for (const old of first)
          draw(old, { colour: COLOURS.soft, alpha: 0.25, width: 1, dash: [3, 4] });
        for (const profile of profiles) {
          draw(profile, { colour: profile.passed ? COLOURS.good : COLOURS.bad, alpha: 0.6 });
        }
      },
    });
  }
}
