import { el, setAttribute } from "../../design/dom";
import { note, Slider } from "../../design/fields";
import type { CodeEditor } from "../code/editor";
import { literalOf, retuned, shareOf, valueAt } from "../code/tuning";
import type { Checked, Parameter } from "../engine/types";
import { prose } from "../wording";

const NOTCHES = 400;

/** A slider for each `tune` of the script. The values live in the script's text. */
export class Sliders {
  private readonly list = el("div");
  private readonly none = note(
    ...prose("Write `let gain = tune(0.5, 0, 2);` at the top, and `gain` gets a slider here."),
  );
  readonly root = el(
    "section",
    { class: "sliders", "aria-label": "Parameters" },
    this.list,
    this.none,
  );
  private parameters: Parameter[] = [];
  private sliders: Slider[] = [];
  /** The text that the parameters' places are in. */
  private script: string | null = null;
  private drag: object | null = null;

  constructor(private readonly editor: CodeEditor) {}

  /** While a script does not parse, its last sliders stay, so that nothing jumps as one types. */
  show(script: string, { parameters, fault }: Checked): void {
    if (script !== this.editor.text) return;
    const isBroken = fault !== null && parameters.length === 0;
    for (const { input } of this.sliders) input.disabled = isBroken;
    if (isBroken) return;
    const shape = (all: Parameter[]) =>
      JSON.stringify(all.map((p) => [p.name, p.about, p.low, p.high]));
    if (shape(parameters) !== shape(this.parameters)) this.build(parameters);
    const before = this.parameters;
    [this.parameters, this.script] = [parameters, script];
    for (const [place, parameter] of parameters.entries()) {
      // The slider in the hand is a little ahead of its rounded value, and must not be pulled back.
      if (parameter.value !== before[place]?.value) this.showValue(place);
    }
  }

  clear(): void {
    this.build([]);
  }

  private build(parameters: readonly Parameter[]): void {
    this.parameters = [];
    this.sliders = parameters.map(({ name, about, low, high }, place) => {
      const worded = () => String(Number(this.parameters[place]?.value.toPrecision(4)));
      const slider = new Slider(name, [0, NOTCHES], (notch) => this.move(place, notch), worded);
      slider.root.title = `${about || name} (${low} to ${high})`;
      if (about) slider.root.append(el("small", {}, about));
      for (const type of ["pointerdown", "change"]) {
        slider.input.addEventListener(type, () => {
          this.drag = null;
        });
      }
      return slider;
    });
    this.list.replaceChildren(...this.sliders.map(({ root }) => root));
    this.none.hidden = parameters.length > 0;
  }

  private showValue(place: number, notch?: number): void {
    const [parameter, slider] = [this.parameters[place], this.sliders[place]];
    if (!parameter || !slider) return;
    slider.show(notch ?? NOTCHES * shareOf(parameter, parameter.value));
    setAttribute(slider.input, "aria-valuetext", String(parameter.value));
  }

  private move(place: number, notch: number): void {
    const parameter = this.parameters[place];
    // Just after typing, the places are not yet known.
    if (!parameter || this.script !== this.editor.text) {
      this.showValue(place);
      return;
    }
    const value = valueAt(parameter, notch / NOTCHES);
    const isFirst = this.drag === null;
    this.drag ??= {};
    this.parameters = retuned(this.parameters, place, value);
    this.editor.replace(parameter.from, parameter.to, literalOf(value), this.drag, isFirst);
    this.script = this.editor.text;
    this.showValue(place, notch);
  }
}
