import { targetInput } from "../aids/target";
import { setAttribute } from "../design/dom";
import { clearToast, complain, offer, toast } from "../design/toast";
import type { Director } from "./director";
import type { Pictures } from "./pictures";

const ASKS_FOR_MS = 20_000;

/** While it is on, the next click on either picture sets the target, and does nothing else. */
export class Targeting {
  isOn = false;

  constructor(
    private readonly page: HTMLElement,
    private readonly director: Director,
    private readonly pictures: Pictures,
    private readonly flyThere: () => void,
  ) {
    const onPress = (event: PointerEvent) => {
      if (!this.isOn || !pictures.canvases.some((canvas) => canvas === event.target)) return;
      event.stopPropagation();
      this.setAt(event.clientX, event.clientY);
    };
    page.addEventListener("pointerdown", onPress, { capture: true });
  }

  toggle(): void {
    this.isOn = !this.isOn && this.director.flying;
    if (this.isOn) toast("Pick the ground where you want to land.", ASKS_FOR_MS);
    else clearToast();
  }

  show(): void {
    if (this.isOn && !this.director.flying) this.toggle();
    setAttribute(this.page, "data-targeting", this.isOn);
  }

  private setAt(clientX: number, clientY: number): void {
    const { director } = this;
    const siteM = this.pictures.pick(clientX, clientY);
    if (!siteM) {
      toast("That is the sky. Pick the ground where you want to land.", ASKS_FOR_MS);
      return;
    }
    this.isOn = false;
    director.send(targetInput(siteM));
    // An input takes effect with a step, so a pause takes one to show the target.
    if (director.paused) director.step().catch(complain);
    if (director.flight?.tick.current.autopilot === "pinpoint") toast("Target moved.", 2000);
    else offer("Target set.", "Land there by autopilot", this.flyThere);
  }
}
