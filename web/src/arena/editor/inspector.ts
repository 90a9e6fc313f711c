import { button } from "../../design/buttons";
import { el, setFlag, setText } from "../../design/dom";
import { actions, note, numberField, section } from "../../design/fields";
import { sentence } from "../../design/format";
import { switchRow } from "../../design/switch";
import { complain } from "../../design/toast";
import type { Rgb } from "../protocol";
import type { Draft } from "./draft";
import { type Change, changed, nameOf, removed, thingOf } from "./edits";

const NUMBERS = {
  x_m: "East, m",
  y_m: "North, m",
  radius_m: "Radius, m",
  width_m: "Width, m",
  length_m: "Length, m",
  height_m: "Height, m",
  heading_deg: "Heading, °",
};

const hexOf = (rgb: Rgb) => `#${rgb.map((value) => value.toString(16).padStart(2, "0")).join("")}`;

function rgbOf(hex: string): Rgb {
  const channel = (at: number) => Number.parseInt(hex.slice(at, at + 2), 16);
  return [channel(1), channel(3), channel(5)];
}

/** The values of the selected thing. */
export class Inspector {
  readonly root: HTMLElement;
  private readonly name = el("h3");
  private readonly hint = note(
    "Drag a thing to move it, or choose a tool and click the map to add one.",
  );
  private readonly numbers = (Object.keys(NUMBERS) as (keyof typeof NUMBERS)[]).map((key) => ({
    key,
    field: numberField(NUMBERS[key], (value) => this.set({ [key]: value }, key)),
  }));
  private readonly fuel = switchRow("Fuel", "Craft that land here are refuelled", (fuel) =>
    this.set({ fuel }),
  );
  private readonly colour = el("input", { type: "color" });
  private readonly paint = el("label", "number", el("span", {}, "Colour"), this.colour);
  private readonly body: HTMLElement;

  constructor(private readonly draft: Draft) {
    this.colour.addEventListener("input", () =>
      this.set({ colour: rgbOf(this.colour.value) }, "colour"),
    );
    const fields = el("div", "values", ...this.numbers.map(({ field }) => field.root), this.paint);
    this.body = el(
      "div",
      {},
      fields,
      this.fuel.root,
      actions(button("Delete", "close", () => this.remove())),
    );
    this.root = el("section", { "aria-label": "Selection" }, this.name, this.hint, this.body);
  }

  remove(): void {
    const { selected, map } = this.draft;
    if (!selected) return;
    this.draft.select(null);
    this.draft.change(removed(map, selected));
  }

  refresh(): void {
    const { selected, map } = this.draft;
    const thing: Change | undefined = selected ? thingOf(map, selected) : undefined;
    setText(this.name, selected ? sentence(nameOf(map, selected)) : "Nothing selected");
    setFlag(this.hint, "hidden", thing !== undefined);
    setFlag(this.body, "hidden", !thing);
    if (!thing) return;
    const isBox = thing.kind === "building";
    const values = {
      ...thing,
      length_m: isBox ? (thing.length_m ?? thing.width_m) : undefined,
      heading_deg: isBox ? thing.heading_deg : undefined,
    };
    for (const { key, field } of this.numbers) {
      setFlag(field.root, "hidden", values[key] === undefined);
      field.show(values[key]);
    }
    setFlag(this.fuel.root, "hidden", thing.fuel === undefined);
    this.fuel.input.checked = thing.fuel ?? false;
    setFlag(this.paint, "hidden", !thing.colour);
    if (thing.colour) this.colour.value = hexOf(thing.colour);
  }

  private set(change: Change, gesture: string | null = null): void {
    const { selected, map } = this.draft;
    if (selected) this.draft.change(changed(map, selected, change), gesture);
  }
}

/** The seed and the water, from which a whole new map is made. */
export class GroundPanel {
  readonly root: HTMLElement;
  private wanted = { seed: 1, water_m: 0 };
  private shown = "";
  private readonly seed = numberField("Seed", (seed) => Object.assign(this.wanted, { seed }));
  private readonly water = numberField("Water, m", (water_m) =>
    Object.assign(this.wanted, { water_m }),
  );

  constructor(private readonly draft: Draft) {
    const remake = () => {
      const file = { ...draft.map, ...this.wanted, pads: undefined, objects: undefined };
      draft.adopt(JSON.stringify(file)).catch(complain);
    };
    this.root = section(
      "Start again",
      el("div", "values", this.seed.root, this.water.root),
      actions(button("Make a new map", "restart", remake)),
      note("The seed places new pads and landmarks. Undo brings yours back."),
    );
  }

  refresh(): void {
    const { seed, water_m } = this.draft.map;
    if (this.shown === `${seed} ${water_m}`) return;
    [this.shown, this.wanted] = [`${seed} ${water_m}`, { seed, water_m }];
    this.seed.show(seed);
    this.water.show(water_m);
  }
}
