import { button } from "../../design/buttons";
import { dialog } from "../../design/dialog";
import { el } from "../../design/dom";
import { messageOf } from "../../design/toast";
import type { Member } from "../engine/types";
import type { Session } from "../session";
import { LENGTHS, MASSES, massUnit, unitFor } from "../units";

export function options(
  select: HTMLSelectElement,
  entries: readonly (readonly [string, string])[],
): void {
  select.replaceChildren(...entries.map(([value, text]) => el("option", { value }, text)));
}

export function field(label: string, ...controls: HTMLElement[]): HTMLElement {
  return el("label", "field", el("span", {}, label), ...controls);
}

/** A number, in one of several units or in none. */
class Amount {
  readonly root: HTMLElement;
  private readonly input = el("input", { type: "number", step: "any", required: "" });
  private readonly unit: HTMLSelectElement;

  constructor(label: string, units: typeof MASSES | string) {
    this.unit = el("select", { "aria-label": `Unit of ${label.toLowerCase()}` });
    this.input.ariaLabel = label;
    const isFixed = typeof units === "string";
    options(
      this.unit,
      isFixed ? [["1", ""]] : units.map(([size, one, several]) => [String(size), several ?? one]),
    );
    this.root = field(label, this.input, isFixed ? el("small", {}, units) : this.unit);
  }

  get value(): number {
    return this.input.valueAsNumber * Number(this.unit.value);
  }

  show(value: number, size = 1): void {
    this.unit.value = String(size);
    this.input.valueAsNumber = Number((value / size).toPrecision(4));
  }
}

/** A sheet that stays open, and says why, if what it asks for is refused. */
function form(
  title: string,
  verb: string,
  act: () => Promise<void>,
  ...content: Node[]
): HTMLDialogElement {
  const refusal = el("p", { class: "refusal", role: "alert", hidden: "" });
  const submit = button(verb, null, () => {}, "primary");
  submit.type = "submit";
  const body = el("form", "body", ...content, refusal, submit);
  const sheet = dialog(title, "form", body);
  sheet.addEventListener("close", () => refusal.toggleAttribute("hidden", true));
  body.addEventListener("submit", (event) => {
    event.preventDefault();
    act().then(
      () => sheet.close(),
      (error: unknown) => {
        refusal.textContent = messageOf(error).replaceAll("`", "");
        refusal.hidden = false;
      },
    );
  });
  return sheet;
}

/** The sheets that set the date, change a mass and add a body. */
export class Forms {
  readonly root = el("div");
  private readonly date = el("input", { type: "text", required: "", spellcheck: "false" });
  private readonly newMass = new Amount("New mass", MASSES);
  private readonly whose = el("p", "lead");
  private readonly name = el("input", { type: "text", required: "" });
  private readonly about = el("select");
  private readonly mass = new Amount("Mass", MASSES);
  private readonly distance = new Amount("Distance", LENGTHS.slice(2));
  private readonly speed = new Amount("Speed", "% of a circle’s");
  private readonly tilt = new Amount("Tilt", "degrees");
  private readonly sheets: Record<"date" | "mass" | "body", HTMLDialogElement>;
  private subject = "";

  constructor(private readonly session: Session) {
    const goToDate = async () => {
      session.clock.goalS = await session.engine.call("readDate", this.date.value);
      session.clock.isPaused = true;
    };
    const add = () =>
      session.add({
        name: this.name.value,
        mass_kg: this.mass.value,
        about: this.about.value,
        distance_m: this.distance.value,
        speed_share: this.speed.value / 100,
        tilt_deg: this.tilt.value,
      });
    const setMass = () => session.setMass(this.subject, this.newMass.value);
    const dates = el(
      "p",
      "lead",
      "Such as 2050, 1969-07-20T20:17 or JD 2469807.5. Times are in TDB, unless they end in Z.",
    );
    const speeds = el("p", "lead", "Below 100% it falls inwards, and above 141% it escapes.");
    const amounts = [this.mass, this.distance, this.speed, this.tilt].map(({ root }) => root);
    this.sheets = {
      date: form("Go to a date", "Go", goToDate, field("Date", this.date), dates),
      mass: form("Change a mass", "Change", setMass, this.whose, this.newMass.root),
      body: form(
        "Add a body",
        "Add",
        add,
        field("Name", this.name),
        field("Orbits", this.about),
        ...amounts,
        speeds,
      ),
    };
    this.root.append(...Object.values(this.sheets));
  }

  askDate(): void {
    this.date.value = this.session.snapshot?.date ?? "";
    this.sheets.date.showModal();
    this.date.select();
  }

  askMass({ name, mass_kg }: Member): void {
    this.subject = name;
    this.whose.textContent = `${name} keeps its size, place and velocity.`;
    this.newMass.show(mass_kg, massUnit(mass_kg)[0]);
    this.sheets.mass.showModal();
  }

  /** Suggests a light companion for the heaviest body, at a distance that is in the picture. */
  askBody(distanceM: number): void {
    const { atlas } = this.session;
    const heavyFirst = atlas.roster.toSorted((a, b) => b.mass_kg - a.mass_kg);
    options(
      this.about,
      heavyFirst.map(({ name }) => [name, name]),
    );
    let number = 1;
    while (atlas.find(`Visitor ${number}`) !== undefined) number++;
    this.name.value = `Visitor ${number}`;
    const [massKg, [unitM]] = [
      0.01 * (heavyFirst[0]?.mass_kg ?? 0),
      unitFor(distanceM, LENGTHS.slice(2), 0.1),
    ];
    const [unitKg] = massUnit(massKg);
    const rounded = (value: number, size: number) => Number((value / size).toPrecision(1)) * size;
    this.mass.show(rounded(massKg, unitKg), unitKg);
    this.distance.show(rounded(distanceM, unitM), unitM);
    this.speed.show(70);
    this.tilt.show(0);
    this.sheets.body.showModal();
  }
}
