import { iconButton } from "./buttons";
import { el, setAttribute, setText } from "./dom";
import { setIcon } from "./icons";

export function section(title: string, ...content: (Node | string)[]): HTMLElement {
  return el("section", { "aria-label": title }, el("h3", {}, title), ...content);
}

export const actions = (...buttons: Node[]) => el("div", "row", ...buttons);
export const note = (...content: (Node | string)[]) => el("p", "note", ...content);

/** Each entry is some keys, with spaces between, and what they do. */
export function keyHints(...entries: [keys: string, what: string][]): HTMLElement {
  const hint = ([keys, what]: [string, string]) =>
    el("span", {}, ...keys.split(" ").map((key) => el("kbd", {}, key)), ` ${what}`);
  return el("p", "keys", ...entries.map(hint));
}

export function swatch(colour: string, label: string, style = ""): HTMLElement {
  const node = el("span", `swatch ${style}`, label);
  node.style.setProperty("--colour", colour);
  return node;
}

/** Run, or pause. */
export class RunButton {
  readonly root: HTMLButtonElement;
  isOn = false;

  constructor(onClick: () => void, key = "Space") {
    this.root = iconButton("Run", "play", onClick);
    this.root.title = `Run or pause (${key})`;
    this.root.classList.add("run");
  }

  set(isOn: boolean): void {
    this.isOn = isOn;
    setIcon(this.root, isOn ? "pause" : "play");
    setAttribute(this.root, "aria-label", isOn ? "Pause" : "Run");
  }
}

export class Slider {
  readonly root: HTMLElement;
  readonly input: HTMLInputElement;
  private readonly output = el("b");

  constructor(
    label: string,
    [min, max, step = 1]: readonly [min: number, max: number, step?: number],
    onInput: (value: number) => void,
    private readonly worded: (value: number) => string = String,
  ) {
    const limits = { min: String(min), max: String(max), step: String(step) };
    this.input = el("input", { type: "range", "aria-label": label, ...limits });
    this.input.addEventListener("input", () => {
      this.show(this.input.valueAsNumber);
      onInput(this.input.valueAsNumber);
    });
    // After a drag, the arrows go back to the mode. Keyboard users keep focus.
    this.input.addEventListener("pointerup", () => this.input.blur());
    this.root = el("label", "slider", el("span", {}, label), this.input, this.output);
  }

  show(value: number, max?: number): void {
    if (max !== undefined) setAttribute(this.input, "max", String(max));
    this.input.value = String(value);
    setText(this.output, this.worded(value));
  }
}

/** `onInput` hears of whole numbers only. */
export function numberField(label: string, onInput: (value: number) => void) {
  const input = el("input", { type: "number", step: "1" });
  input.addEventListener("input", () => {
    if (Number.isSafeInteger(input.valueAsNumber)) onInput(input.valueAsNumber);
  });
  return {
    root: el("label", "number", el("span", {}, label), input),
    show(value: number | undefined) {
      input.disabled = value === undefined;
      if (input.valueAsNumber !== value) input.value = String(value ?? "");
    },
  };
}

/** A name with a value at the other end of its line. */
export function fact(name: Node | string, ...extras: Node[]) {
  const value = el("b");
  return {
    root: el("div", "fact", el("span", {}, name), value, ...extras),
    show: (text: string) => setText(value, text),
  };
}
