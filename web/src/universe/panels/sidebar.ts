import { button } from "../../design/buttons";
import { el, setFlag, setText } from "../../design/dom";
import { Slider } from "../../design/fields";
import { switchRow } from "../../design/switch";
import type { Member } from "../engine/types";
import type { Lens } from "../lens";
import type { Marks } from "../marks/marks";
import type { Session } from "../session";
import type { Tour } from "../tour";
import { length, mass } from "../units";
import { BodyList } from "./bodyList";
import { type Forms, field, options } from "./forms";

function describe({ mass_kg, radius_m, orbits, eccentricity }: Member): string {
  const size = `${mass_kg > 0 ? mass(mass_kg) : "No mass"} · radius ${length(radius_m)}`;
  const centre = orbits?.replace(/^barycentre/, "the $&");
  return centre ? `${size}\nOrbits ${centre} · e\u00a0=\u00a0${eccentricity?.toFixed(3)}` : size;
}

/** The present system's bodies, what can be done to them, and how they are drawn. */
export class Sidebar {
  readonly root: HTMLElement;
  private readonly heading = el("h3");
  private readonly list: BodyList;
  private readonly facts = el("p", "facts");
  private readonly weigh: HTMLButtonElement;
  private readonly frame = el("select");
  private readonly scale: Slider;
  private names = "";

  constructor(
    private readonly session: Session,
    private readonly tour: Tour,
    private readonly lens: Lens,
    marks: Marks,
    forms: Forms,
  ) {
    const { atlas, wish } = session;
    const { camera } = tour;
    this.list = new BodyList(atlas, (body) => tour.approach({ system: atlas.system, body }));
    this.weigh = button("Change mass", null, () => {
      const member = atlas.memberOf(camera.spot);
      if (member) forms.askMass(member);
    });
    const add = button("Add a body", "add", () => {
      const { extent_m } = atlas.entry;
      forms.askBody(Math.min(Math.max(0.25 * camera.distanceM, 0.03 * extent_m), extent_m));
    });
    this.frame.addEventListener("change", () => tour.setFrame(this.frame.value || null));
    const blend = (value: number) => {
      lens.blend = value;
    };
    const worded = (value: number) =>
      value === 0 ? "True" : value === 1 ? "Log" : `${Math.round(100 * value)}%`;
    this.scale = new Slider("Scale", [0, 1, 0.01], blend, worded);
    const lines = switchRow("Orbit lines", "", (on) => {
      wish.lines = on;
    });
    const labels = switchRow("Labels", "", (on) => {
      marks.hasLabels = on;
    });
    lines.input.checked = labels.input.checked = true;
    this.root = el(
      "aside",
      { class: "panel sidebar", "aria-label": "Bodies" },
      el("header", {}, this.heading, el("span", "caption", "Period")),
      this.list.root,
      el("section", {}, this.facts, el("div", "row", add, this.weigh)),
      el(
        "section",
        {},
        this.scale.root,
        field("Seen from", this.frame),
        el("div", "row", lines.root, labels.root),
      ),
    );
  }

  show(): void {
    const { atlas, wish } = this.session;
    const { spot } = this.tour.camera;
    const member = atlas.memberOf(spot);
    setText(this.heading, atlas.entry.name.replaceAll("-", " "));
    this.list.show(atlas.bodyOf(spot));
    setText(this.facts, member ? describe(member) : "Pick a body to follow it.");
    setFlag(this.weigh, "disabled", !member);
    const names = atlas.roster.map(({ name }) => name);
    if (names.join() !== this.names) {
      options(this.frame, [
        ["", "What each orbits"],
        ...names.map((name) => [name, name] as const),
      ]);
    }
    this.names = names.join();
    if (this.frame.value !== (wish.frame ?? "")) this.frame.value = wish.frame ?? "";
    this.scale.show(this.lens.blend);
  }
}
