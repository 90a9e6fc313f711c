import { button } from "../../design/buttons";
import { el, setVariable } from "../../design/dom";
import { clock, fixed } from "../../design/format";
import { type IconName, icon } from "../../design/icons";
import { recall, remember } from "../../design/memory";
import type { Outcome, World } from "../../engine/types";
import { type Command, GO_BACK_S, type Perform } from "../commands";
import { checksOf, HEADLINES, remarkOn } from "./verdict";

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
  return rows.length > 0 ? [el("table", { "aria-label": "At touchdown" }, ...rows)] : [];
}

function fuelBars(outcome: Outcome, world: World, best: number | null): HTMLElement {
  const rows: [string, number][] = [["This flight", outcome.fuel_used_kg]];
  const par = world.par?.outcome;
  if (par?.outcome === "landed") rows.push(["Autopilot", par.fuel_used_kg]);
  if (best !== null) rows.push(["Your best before", best]);
  const most = Math.max(...rows.map(([, kg]) => kg), 1e-9);
  const bars = rows.map(([label, kg]) => {
    const bar = el("i", "bar");
    setVariable(bar, "--share", kg / most);
    return el("div", {}, el("span", {}, label), bar, el("b", {}, `${fixed(kg, 1)} kg`));
  });
  return el("div", "fuel-bars", el("h3", {}, "Fuel used"), ...bars);
}

/** How the flight ended, and why. */
export class Debrief {
  readonly root = el("section", { class: "debrief panel", "aria-label": "Debrief", hidden: "" });

  constructor(private readonly perform: Perform) {}

  show(outcome: Outcome, world: World, assisted: boolean): void {
    const landed = outcome.outcome === "landed";
    const watched = outcome.digest === world.par?.outcome.digest;
    const act = (label: string, name: IconName, command: Command, style = "") =>
      button(label, name, () => this.perform(command), style);
    // Focus goes to the heading: on a button, a Space that is still held would press it.
    const heading = el(
      "h2",
      { tabindex: "-1", "data-level": landed ? "good" : "bad" },
      HEADLINES[outcome.outcome],
    );
    this.root.replaceChildren(
      el("header", {}, heading, el("span", {}, clock(outcome.time_s))),
      el("p", "remark", remarkOn(outcome, world, assisted)),
      ...checkTable(outcome, world),
      fuelBars(outcome, world, bestFuel(outcome, world, assisted)),
      el(
        "div",
        "actions",
        act(watched ? "Fly it yourself" : "Fly again", "restart", "fly", "primary"),
        landed ? act("Share link", "link", "share") : act(`Back ${GO_BACK_S} s`, "back", "go-back"),
      ),
      el(
        "div",
        "actions",
        act("Replay", "plots", "replay", "quiet"),
        act("Save", "save", "save", "quiet"),
        landed
          ? act("Scenarios", "planet", "scenarios", "quiet")
          : act("Share link", "link", "share", "quiet"),
      ),
    );
    this.root.hidden = false;
    heading.focus();
  }
}
