import { button, iconButton } from "../../design/buttons";
import { el, setAttribute, setFlag, setText } from "../../design/dom";
import { setIcon } from "../../design/icons";
import type { Session } from "../session";
import { duration } from "../units";

const perSecond = (rate: number) => (rate === 1 ? "Real time" : `${duration(rate)} a second`);

/** The date, and how fast and which way it moves. */
export class TimeBar {
  readonly root: HTMLElement;
  /** Says why time is not passing as it was asked to. */
  readonly status = el("p", { class: "panel hindrance", role: "status", hidden: "" });
  private readonly date: HTMLButtonElement;
  private readonly rate = el("span", "rate");
  private readonly pause: HTMLButtonElement;
  private readonly reverse: HTMLButtonElement;

  constructor(
    private readonly session: Session,
    askDate: () => void,
  ) {
    const { clock } = session;
    this.date = button("", null, askDate, "quiet date");
    this.date.title = "Go to a date (D)";
    this.pause = iconButton("Pause", "pause", () => this.togglePause(), "Space");
    this.reverse = iconButton("Run backwards", "restart", () => this.toggleWay(), "B");
    this.root = el(
      "div",
      { class: "panel time", role: "group", "aria-label": "Time" },
      this.reverse,
      this.pause,
      iconButton("Slower", "slower", () => clock.shift(-1), ","),
      el("div", "now", this.date, this.rate),
      iconButton("Faster", "faster", () => clock.shift(1), "."),
    );
  }

  /** It also calls off a journey to a date. */
  togglePause(): void {
    const { clock } = this.session;
    [clock.isPaused, clock.goalS] = [clock.goalS !== null || !clock.isPaused, null];
  }

  toggleWay(): void {
    const { clock } = this.session;
    [clock.isBackwards, clock.isPaused] = [!clock.isBackwards, false];
  }

  show(): void {
    const { clock, snapshot } = this.session;
    const [day = "", hour = ""] = snapshot?.date.split("T") ?? [];
    // The digits that would only flicker are left out.
    const shownHour = clock.rate > 3600 * 6 ? "" : hour.slice(0, clock.rate > 60 ? 5 : 8);
    setText(this.date.firstChild ?? this.date, `${day} ${shownHour}`.trim());
    setText(this.rate, `${perSecond(clock.chosenRate)}${clock.isBackwards ? ", backwards" : ""}`);
    setIcon(this.pause, clock.isPaused ? "play" : "pause");
    setAttribute(this.pause, "aria-label", clock.isPaused ? "Run" : "Pause");
    setAttribute(this.reverse, "aria-pressed", clock.isBackwards);
    const hindrance = this.hindrance();
    setFlag(this.status, "hidden", hindrance === null);
    setText(this.status, hindrance ?? "");
  }

  private hindrance(): string | null {
    const { clock, snapshot } = this.session;

    if (clock.goalS !== null && snapshot && !snapshot.arrived) {
      return `On the way to that date: ${duration(Math.abs(clock.goalS - snapshot.time_s))} to go`;
    }
    if (clock.reachedRate !== null) {
      return `The engine cannot keep up: it makes ${duration(Number(clock.reachedRate.toPrecision(1)))} a second`;
    }
    return clock.rate > 0 && clock.rate < clock.chosenRate
      ? `Held to ${perSecond(clock.rate)} this close`
      : null;
  }
}
