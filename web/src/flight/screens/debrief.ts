import { button } from "../../design/buttons";
import { el, setVariable } from "../../design/dom";
import { clock, fixed } from "../../design/format";
import { type IconName, icon } from "../../design/icons";
import { recall, remember } from "../../design/memory";
import type { Outcome, World } from "../../engine/types";
import { type Command, GO_BACK_S, type Perform } from "../commands";
import { checksOf, HEADLINES, isSuccess, missOf, parMissOf, remarkOn } from "./verdict";

/** The least fuel of any landing by hand on this very flight, which the autopilot's digest names. */
function bestFuel(outcome: Outcome, world: World, assisted: boolean): number | null {
  if (!world.par) return null;
  const key = `best.${world.par.outcome.digest}`;
  const best = Number.parseFloat(recall(key) ?? "");
  if (outcome.outcome === "landed" && !assisted && !(best <= outcome.fuel_used_kg)) {
    remember(key, String(outcome.fuel_used_kg));
  }
  return Number.isNaN(best) ? null : best;
}

function checkTable(outcome: Outcome, world: World): HTMLElement[] {
  const rows = checksOf(outcome, world).map(({ label, value, limit, passed }) =>
    el(
      "tr",
      {},
      el("th", { scope: "row" }, label),
      el("td", { "data-level": passed ? "plain" : "bad" }, value),
      el("td", "limit", `max ${limit}`),
      el(
        "td",
        { "data-level": passed ? "good" : "bad", "aria-label": passed ? "Within" : "Over" },
        icon(passed ? "pass" : "close"),
      ),
    ),
  );
  const miss = missOf(outcome);
  if (miss) {
    const label = el("th", { scope: "row" }, "From the target");
    rows.push(el("tr", {}, label, el("td", {}, miss), el("td", { colspan: "2" })));
  }
  return rows.length > 0 ? [el("table", { "aria-label": "At touchdown" }, ...rows)] : [];
}

type FuelRow = readonly [label: string, kg: number];

function fuelRows(outcome: Outcome, world: World, best: number | null): FuelRow[] {
  const rows: FuelRow[] = [["This flight", outcome.fuel_used_kg]];
  const par = world.par?.outcome;
  // Fuel to land and fuel to reach orbit do not compare.
  const aim = outcome.outcome === "in_orbit" ? "in_orbit" : "landed";
  const off = parMissOf(world);
  if (par?.outcome === aim)
    rows.push([off ? `Autopilot, ${off} off` : "Autopilot", par.fuel_used_kg]);
  if (best !== null && aim === "landed") rows.push(["Your best before", best]);
  return rows;
}

function fuelBars(rows: readonly FuelRow[]): HTMLElement[] {
  const most = Math.max(...rows.map(([, kg]) => kg), 1e-9);
  const bars = rows.map(([label, kg]) => {
    const bar = el("i", "bar");
    setVariable(bar, "--share", kg / most);
    return el("div", {}, el("span", {}, label), bar, el("b", {}, `${fixed(kg, 1)} kg`));
  });
  return [el("h3", {}, "Fuel used"), ...bars];
}

/** How the flight ended, and why. */
export class Debrief {
  readonly root = el("section", { class: "debrief panel", "aria-label": "Debrief", hidden: "" });
  private readonly fuel = el("div", "fuel-bars");
  private rows: FuelRow[] = [];
  /** Null where the optimum, which is a landing, has nothing to say. */
  private optimumLabel: string | null = null;

  constructor(private readonly perform: Perform) {}

  show(outcome: Outcome, world: World, assisted: boolean): void {
    const succeeded = isSuccess(outcome);
    this.rows = fuelRows(outcome, world, bestFuel(outcome, world, assisted));
    const optimum = outcome.miss_m === null ? "Optimum" : "Optimum to target";
    this.optimumLabel = outcome.outcome === "in_orbit" ? null : optimum;
    this.showOptimum(null);
    const watched = outcome.digest === world.par?.outcome.digest;
    const act = (label: string, name: IconName, command: Command, style = "") =>
      button(label, name, () => this.perform(command), style);
    // Focus goes to the heading: on a button, a Space that is still held would press it.
    const heading = el(
      "h2",
      { tabindex: "-1", "data-level": succeeded ? "good" : "bad" },
      HEADLINES[outcome.outcome],
    );
    this.root.replaceChildren(
      el("header", {}, heading, el("span", {}, clock(outcome.time_s))),
      el("p", "remark", remarkOn(outcome, world, assisted)),
      ...checkTable(outcome, world),
      this.fuel,
      el(
        "div",
        "actions",
        act(watched ? "Fly it yourself" : "Fly again", "restart", "fly", "primary"),
        succeeded
          ? act("Share link", "link", "share")
          : act(`Back ${GO_BACK_S} s`, "back", "go-back"),
      ),
      el(
        "div",
        "actions",
        act("Replay", "plots", "replay", "quiet"),
        act("Save", "save", "save", "quiet"),
        succeeded
          ? act("Scenarios", "planet", "scenarios", "quiet")
          : act("Share link", "link", "share", "quiet"),
      ),
    );
    this.root.hidden = false;
    heading.focus();
  }

  /** The least fuel that could have landed this flight, which takes a while to work out. */
  showOptimum(fuelKg: number | null): void {
    const label = this.optimumLabel;
    const optimum: FuelRow[] = fuelKg !== null && label ? [[label, fuelKg]] : [];
    this.fuel.replaceChildren(...fuelBars([...this.rows, ...optimum]));
  }
}
