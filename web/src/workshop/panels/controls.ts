import { el } from "../../design/dom";

/** A control under its name. */
export function field(label: string, control: HTMLElement, style = ""): HTMLElement {
  control.setAttribute("aria-label", label);
  return el("label", `field ${style}`, el("span", {}, label), control);
}

export function optionsOf(options: Partial<Record<string, string>>): HTMLOptionElement[] {
  return Object.entries(options).map(([value, label = ""]) => el("option", { value }, label));
}

export function select<T extends string>(
  options: Partial<Record<T, string>>,
  choose: (value: T) => void = () => {},
) {
  const node = el("select", {}, ...optionsOf(options));
  node.addEventListener("change", () => choose(node.value as T));
  return node;
}

/** Left empty, it shows `placeholder`. */
export function wholeInput(min: number, max: number, placeholder = ""): HTMLInputElement {
  return el("input", {
    type: "number",
    min: String(min),
    max: String(max),
    step: "1",
    placeholder,
  });
}

/** A figure under its name. */
export function stat(name: string, value: string, remark = "", level = "plain"): HTMLElement {
  const parts = [el("dt", {}, name), el("dd", {}, el("b", {}, value), el("small", {}, remark))];
  return el("div", { "data-level": level }, ...parts);
}

/** What a panel says before it has anything to show. */
export function invitation(title: string, ...text: (Node | string)[]): HTMLElement {
  return el("div", "empty", el("h2", {}, title), el("p", {}, ...text));
}
