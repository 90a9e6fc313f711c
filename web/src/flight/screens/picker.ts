import { button } from "../../design/buttons";
import { dialog } from "../../design/dialog";
import { el, setAttribute } from "../../design/dom";
import { clock, distance, fixed, spaced } from "../../design/format";
import { switchRow } from "../../design/switch";
import { complain, messageOf } from "../../design/toast";
import type { Preview } from "../../engine/host";
import type { PilotKind, ScenarioEntry, StartRequest, World } from "../../engine/types";
import type { Perform } from "../commands";
import { builtIn, CONDITIONS, NEWCOMER_SCENARIO, withSettings } from "../conditions";
import { type Director, suitedPilot } from "../director";
import type { Library } from "../files/library";
import type { Choice } from "./choices";

function describe(entry: ScenarioEntry): string {
  const height = spaced(distance(entry.height_m)).replace(/\.0(?=\s)/, "");
  const where = entry.in_orbit
    ? `in orbit at ${height}`
    : entry.height_m < 10
      ? "from the ground"
      : `from ${height}`;
  if (entry.departs_from) return "Days of coasting, among moving bodies";
  if (entry.has_outline) return "A small round world, with cliffs and pads";
  return `${entry.body === "mars" ? "Mars" : "Moon"}, ${where}`;
}

function parOf({ par }: World): string {
  if (par?.outcome.outcome !== "landed") return "The autopilot has no landing to beat here.";
  const { fuel_used_kg, time_s } = par.outcome;
  return `The autopilot lands in ${clock(time_s)} on ${fixed(fuel_used_kg, 1)} kg of fuel.`;
}

/** Chooses a scenario and the conditions to fly it in. */
export class Picker {
  readonly root: HTMLDialogElement;
  private readonly cards = new Map<string | null, HTMLButtonElement>();
  private readonly own: HTMLButtonElement;
  private readonly summary = el("p", { class: "summary", role: "status" });
  private readonly switches = CONDITIONS.map((condition) => ({
    condition,
    ...switchRow(condition.label, condition.note, (on) => {
      if (this.world)
        void this.choose(withSettings(this.request, condition.settings(on, this.world)));
    }),
  }));
  private request = builtIn(NEWCOMER_SCENARIO);
  private world: Preview | null = null;

  constructor(
    catalogue: readonly ScenarioEntry[],
    private readonly director: Director,
    private readonly library: Library,
    perform: Perform,
    private readonly choices: readonly Choice[],
  ) {
    this.own = this.card(null, "", "The present flight", "", () => director.request);
    const group = (heading: string, entries: ScenarioEntry[], ...more: HTMLElement[]) => [
      el("h3", {}, heading),
      el(
        "div",
        "cards",
        ...entries.map((entry) =>
          this.card(
            entry.name,
            entry.title,
            describe(entry),
            entry.has_outline ? "drawn" : entry.body,
            () => {
              this.offerPilotFor(entry);
              return builtIn(entry.name);
            },
          ),
        ),
        ...more,
      ),
    ];
    const make = button(
      "Make a world",
      "pencil",
      () => {
        this.root.close();
        perform("make-world");
      },
      "card",
    );
    make.append(el("small", { "aria-hidden": "true" }, "Draw its ground, then fly it"));
    const drawn = catalogue.filter((entry) => entry.has_outline);
    const aimed = catalogue.filter((entry) => !entry.has_outline && entry.has_target);
    const voyages = catalogue.filter((entry) => entry.departs_from);
    const rest = catalogue.filter((entry) => ![...drawn, ...aimed, ...voyages].includes(entry));
    this.root = dialog(
      "Scenarios",
      "picker",
      el(
        "div",
        "body",
        el(
          "div",
          "choices",
          this.own,
          ...group(
            "Start here",
            rest.filter((entry) => entry.has_terrain),
          ),
          ...group("From orbit, in the side view", drawn, make),
          ...(aimed.length > 0 ? group("Land on a spot", aimed) : []),
          ...(voyages.length > 0 ? group("From one world to another", voyages) : []),
          ...group(
            "Classic problems",
            rest.filter((entry) => !entry.has_terrain),
          ),
        ),
        el(
          "div",
          "conditions",
          el("h3", {}, "Conditions"),
          ...this.switches.map(({ root }) => root),
          ...choices.flatMap(({ nodes }) => nodes),
        ),
      ),
      el(
        "footer",
        {},
        this.summary,
        button("Watch the autopilot", "autopilot", () => this.fly(director.pilot)),
        button("Fly", "play", () => this.fly(null), "primary"),
      ),
    );
  }

  open(): void {
    const { request, flight } = this.director;
    this.own.hidden = "name" in request.scenario;
    this.own.querySelector("span")?.replaceChildren(flight?.world.title ?? "");
    for (const { refresh } of this.choices) refresh();
    this.root.showModal();
    void this.choose(request);
  }

  private offerPilotFor({ has_target }: ScenarioEntry): void {
    if (this.library.pilot) return;
    this.director.pilot = suitedPilot(this.director.pilot, has_target);
    for (const { refresh } of this.choices) refresh();
  }

  private card(
    name: string | null,
    title: string,
    note: string,
    body: string,
    request: () => StartRequest,
  ): HTMLButtonElement {
    const node = button(title, null, () => void this.choose(request()), "card");
    node.prepend(el("i", `globe ${body}`));
    node.append(el("small", {}, note));
    this.cards.set(name, node);
    return node;
  }

  private async choose(request: StartRequest): Promise<void> {
    // What a switch means depends on the scenario, so it waits for a new one's preview.
    if (request.scenario !== this.request.scenario || !this.world) {
      for (const { input } of this.switches) input.disabled = true;
    }
    this.request = request;
    const chosen = "name" in request.scenario ? request.scenario.name : null;
    for (const [name, card] of this.cards) setAttribute(card, "aria-pressed", name === chosen);
    try {
      const world = await this.director.engine.call("preview", this.withPilot());
      if (request !== this.request) return;
      this.world = world;
      this.summary.textContent = parOf(world);
      for (const { condition, input } of this.switches) {
        input.disabled = !condition.applies(world);
        input.checked = condition.applies(world) && condition.isOn(world);
      }
    } catch (error) {
      if (request === this.request) this.summary.textContent = messageOf(error);
    }
  }

  private withPilot(): StartRequest {
    return { ...this.request, pilot_toml: this.library.pilot?.toml ?? null };
  }

  private fly(autopilot: PilotKind | null): void {
    const { director } = this;
    const { pilot } = director;
    // The pilot that was chosen here goes before the scenario's own.
    director
      .start(this.withPilot(), autopilot)
      .then(() => Object.assign(director, { pilot }), complain);
  }
}
