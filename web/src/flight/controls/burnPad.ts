import { button } from "../../design/buttons";
import { el, setFlag, setText } from "../../design/dom";
import { attachDrag } from "../../input/drag";
import { type Demand, IDLE } from "./cockpit";
import { BUTTON_GRAVITIES, type Scheme } from "./schemes";

/** A button that counts for as long as a pointer or a key holds it down. */
function heldButton(label: string) {
  const held = { root: button(label, "flame", () => {}, "held"), isDown: false };
  const set = (isDown: boolean) => () => {
    held.isDown = isDown;
    held.root.classList.toggle("down", isDown);
  };
  attachDrag(held.root, set(true), set(false));
  held.root.addEventListener(
    "keydown",
    ({ key }) => (key === " " || key === "Enter") && set(true)(),
  );
  for (const end of ["keyup", "blur"]) held.root.addEventListener(end, set(false));
  return held;
}

/** The side view's buttons on screen: the burn, and how hard it is to be. */
export class BurnPad {
  private readonly burn = heldButton("Burn");
  private readonly strong = heldButton(`${BUTTON_GRAVITIES.strong} g`);
  private readonly gentle = heldButton(`${BUTTON_GRAVITIES.gentle} g`);
  private readonly setting = el("output", { "aria-label": "Burn setting", "aria-live": "off" });
  readonly root: HTMLElement;

  constructor(change: (percent: number) => void) {
    const notch = (sign: string, label: string, key: string, percent: number) => {
      const node = button(sign, null, () => change(percent), "notch");
      node.setAttribute("aria-label", label);
      node.title = `${label} (${key})`;
      return node;
    };
    this.burn.root.append(el("kbd", { class: "with-keys", "aria-hidden": "true" }, "Space"));
    this.root = el(
      "div",
      "burn-pad panel",
      el(
        "div",
        {},
        notch("−", "Softer burn", "[", -5),
        this.setting,
        notch("+", "Harder burn", "]", 5),
      ),
      el("div", {}, this.burn.root, this.gentle.root, this.strong.root),
    );
  }

  get demand(): Demand {
    const { strong, gentle } = BUTTON_GRAVITIES;
    const gravities = Number(this.strong.isDown) * strong + Number(this.gentle.isDown) * gentle;
    return { ...IDLE, burn: Number(this.burn.isDown), gravities };
  }

  show(burnPercent: number, scheme: Scheme): void {
    setText(this.setting, `${Math.round(burnPercent)}%`);
    setFlag(this.burn.root, "hidden", scheme === "buttons");
    for (const { root } of [this.strong, this.gentle])
      setFlag(root, "hidden", scheme !== "buttons");
  }
}
