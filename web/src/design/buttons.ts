import { el, setAttribute } from "./dom";
import { type IconName, icon } from "./icons";

function clickable(node: HTMLButtonElement, act: () => void): HTMLButtonElement {
  node.type = "button";
  node.addEventListener("click", (event) => {
    // After a click, Space must fire the engine and not this button. Keyboard users keep focus.
    if (event.detail > 0) node.blur();
    act();
  });
  return node;
}

export function button(
  label: string,
  name: IconName | null,
  act: () => void,
  style = "",
): HTMLButtonElement {
  const parts = [...(name ? [icon(name)] : []), el("span", {}, label)];
  return clickable(el("button", `button ${style}`, ...parts), act);
}

export function iconButton(
  label: string,
  name: IconName,
  act: () => void,
  key = "",
): HTMLButtonElement {
  const title = key ? `${label} (${key})` : label;
  return clickable(el("button", { class: "tool", "aria-label": label, title }, icon(name)), act);
}

/** A row of buttons of which one is pressed. */
export class Segments<T extends string> {
  readonly root: HTMLElement;
  private readonly buttons = new Map<T, HTMLButtonElement>();

  constructor(label: string, options: Record<T, string>, choose: (value: T) => void) {
    for (const value of Object.keys(options) as T[]) {
      const node = clickable(el("button", {}, options[value]), () => {
        this.show(value);
        choose(value);
      });
      this.buttons.set(value, node);
    }
    const attributes = { class: "segments", role: "group", "aria-label": label };
    this.root = el("div", attributes, ...this.buttons.values());
  }

  show(chosen: string): void {
    for (const [value, node] of this.buttons) setAttribute(node, "aria-pressed", value === chosen);
  }
}
