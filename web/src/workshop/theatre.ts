import { button } from "../design/buttons";
import { el } from "../design/dom";
import type { Screening, ScreeningFrame } from "../navigation/screening";
import { openView } from "../navigation/views";

/** Shows a flight in the flight view, in a frame over the workshop, which goes on as it was. */
export class Theatre {
  private readonly caption = el("p");
  private readonly bar = el(
    "header",
    "top-bar",
    button("Back to the workshop", "slower", () => this.root.close(), "primary"),
    this.caption,
  );
  readonly root = el("dialog", { class: "theatre", "aria-label": "The flight view" }, this.bar);

  constructor() {
    this.root.addEventListener("close", () => {
      // Removing the frame ends its workers, its sound and its graphics.
      this.root.replaceChildren(this.bar);
      if (history.state?.isWatching) history.back();
    });
    addEventListener("popstate", () => history.state?.isWatching || this.root.close());
  }

  open(caption: string, screening: Omit<Screening, "leave">): void {
    const frame: ScreeningFrame = el("iframe", { title: "The flight", allow: "autoplay; gamepad" });
    frame.screening = {
      ...screening,
      leave: (to) => (to === "workshop" ? this.root.close() : openView(to)),
    };
    // Browsers limit frames that have their parent's own address.
    frame.src = `${location.pathname}${location.search ? `${location.search}&` : "?"}watch#watch`;
    frame.addEventListener("load", () => frame.focus());
    this.caption.textContent = caption;
    this.root.replaceChildren(this.bar, frame);
    // So the browser's own Back comes back here too.
    if (!history.state?.isWatching) history.pushState({ ...history.state, isWatching: true }, "");
    this.root.showModal();
  }
}
