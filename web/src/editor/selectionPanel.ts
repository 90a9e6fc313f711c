import { button } from "../design/buttons";
import { el, setAttribute, setFlag, setText } from "../design/dom";
import { distance, spaced } from "../design/format";
import { switchRow } from "../design/switch";
import type { Workpiece } from "./workpiece";

/** The widest pad that the slider gives, in radii. */
const WIDEST_PAD = 0.6;

function slider(label: string, slide: (value: number) => void, settle: () => void) {
  const input = el("input", { type: "range", "aria-label": label });
  const reading = el("span", "reading");
  input.addEventListener("input", () => slide(input.valueAsNumber));
  input.addEventListener("change", settle);
  return {
    root: el("label", "range", el("span", {}, label), input, reading),
    show(value: number, [min, max, step]: [number, number, number], text: string) {
      for (const [name, limit] of Object.entries({ min, max, step })) {
        setAttribute(input, name, String(limit));
      }
      input.valueAsNumber = value;
      setAttribute(input, "aria-valuetext", text);
      setText(reading, text);
    },
  };
}

/** The controls for whatever is selected. */
export class SelectionPanel {
  readonly root: HTMLElement;
  readonly refresh: () => void;

  constructor(work: Workpiece) {
    const settle = () => work.history.endGesture();
    const title = el("h3", { "aria-live": "polite" });
    const advice = el("p", "lead");
    const hardness = slider("Hardness", (value) => work.harden(value, "hardness"), settle);
    const width = slider("Width", (value) => work.widenPad(value), settle);
    const pad = switchRow("Landing pad", "", () => work.togglePad());
    const add = button("Add point", null, () => work.insertAfterSelected());
    const remove = button("Delete", null, () => work.deleteSelected());
    const target = button("Make target", null, () => work.makeTarget());
    const actions = el("div", "row", add, remove, target);
    const controls = el("div", {}, hardness.root, pad.root, width.root, actions);
    this.root = el("section", "selection", title, advice, controls);

    this.refresh = () => {
      const { point, selected, survey, draft } = work;
      setFlag(controls, "hidden", !point);
      setFlag(advice, "hidden", Boolean(point));
      if (!point) {
        const isStart = selected === "start";
        const altitude = spaced(distance(survey.start_altitude_m));
        setText(title, isStart ? `Start, at an altitude of ${altitude}` : "Shape");
        setText(
          advice,
          isStart
            ? "Drag it anywhere. The flight then begins in a circular orbit from there."
            : "Drag a point to shape the ground. Select one to harden it into a corner, or to make it a landing pad. Click or tap the ground’s edge to add one.",
        );
        return;
      }
      const { max_hardness, radius_m } = survey;
      setText(title, `Point ${Number(selected) + 1} of ${draft.points.length}`);
      const words: Record<number, string> = { 0: "smooth", [max_hardness]: "corner" };
      const told = words[point.hardness] ?? String(point.hardness);
      hardness.show(point.hardness, [0, max_hardness, 0.25], told);
      const stepM = 10 ** Math.floor(Math.log10(radius_m / 100));
      const widestM = Math.max(WIDEST_PAD * radius_m, point.pad_m);
      width.show(point.pad_m, [stepM, widestM, stepM], spaced(distance(point.pad_m)));
      pad.input.checked = point.pad_m > 0;
      setFlag(width.root, "hidden", point.pad_m === 0);
      setFlag(target, "hidden", !point.pad_m || [null, selected].includes(survey.target_point));
      setFlag(add, "disabled", !work.canAdd);
      setFlag(remove, "disabled", !work.canDelete);
    };
  }
}
