import { openDialog } from "../design/dialog";

/** Whether the focused control has its own use for this key. */
function belongsToFocus({ target, code }: KeyboardEvent): boolean {
  if (!(target instanceof Element)) return false;
  if (target.matches("input:is([type=text], [type=password], [type=number])")) return true;
  if (code === "Space") return target.matches("button, select");
  return /^(Arrow|Page)/.test(code) && target.matches("input, select");
}

/** The keys that are down, by their codes. */
export class HeldKeys {
  shifted = false;
  private readonly down = new Set<string>();
  /** Keeps a tap that begins and ends between two frames. */
  private readonly tapped = new Set<string>();

  /** `press` says what the view makes of a key: one to hold, one that it has acted on, or nothing. */
  constructor(press: (event: KeyboardEvent) => "held" | "used" | null) {
    addEventListener("keydown", (event) => {
      this.shifted = event.shiftKey;
      if (event.ctrlKey || event.metaKey || event.altKey || belongsToFocus(event)) return;
      if (openDialog()) return;
      const use = press(event);
      if (use) event.preventDefault();
      if (use !== "held") return;
      this.down.add(event.code);
      this.tapped.add(event.code);
    });
    addEventListener("keyup", (event) => {
      this.shifted = event.shiftKey;
      this.down.delete(event.code);
    });
    // A key that is let go in another window is never heard of again.
    addEventListener("blur", () => this.down.clear());
  }

  /** Those held at any time since the last reading. */
  read(): string[] {
    const codes = [...this.down, ...this.tapped];
    this.tapped.clear();
    return codes;
  }
}
