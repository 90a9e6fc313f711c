import { el, setAttribute, setText } from "../../design/dom";
import { fixed } from "../../design/format";
import { type Game, SHOWN_NAMES, type State, type Verdict } from "../types";

export const VERDICT_WORDS: Record<Verdict, string> = {
  flying: "Still flying",
  landed: "Landed",
  crashed_on_pad: "Crashed on the pad",
  crashed_off_pad: "Crashed off the pad",
  lost: "Left the map",
  timeout: "Out of time",
  bad_output: "Bad output",
  flooded: "Flooded its output",
  exited: "Exited",
};

export class VerdictCard {
  private readonly title = el("b");
  private readonly reason = el("p");
  readonly root = el("div", { class: "verdict", role: "status" }, this.title, this.reason);

  show({ verdict, reason, score }: Game): void {
    const isLanded = verdict === "landed";
    setAttribute(
      this.root,
      "data-level",
      isLanded ? "good" : verdict === "flying" ? "plain" : "bad",
    );
    setText(this.title, VERDICT_WORDS[verdict] + (isLanded ? ` with ${score} l left` : ""));
    setText(this.reason, reason);
  }
}

/** The seven numbers, beside the exact values and the limits of a landing. */
export class StateTable {
  readonly root: HTMLElement;
  private readonly rows = SHOWN_NAMES.map((name) => ({
    name,
    shown: el("td"),
    exact: el("td"),
    limit: el("td"),
  }));

  constructor() {
    const heads = ["Input", "Shown", "Exact", "To land"].map((head) =>
      el("th", { scope: "col" }, head),
    );
    const rows = this.rows.map(({ name, shown, exact, limit }) =>
      el("tr", {}, el("th", { scope: "row" }, name), shown, exact, limit),
    );
    this.root = el("table", "state", el("tr", {}, ...heads), ...rows);
  }

  show({ shown, exact, checks }: State): void {
    const checkOf: Record<string, State["checks"][0]> = {
      h_speed: checks[0],
      v_speed: checks[1],
      rotate: checks[2],
    };
    for (const [place, row] of this.rows.entries()) {
      const [value, check] = [exact[place], checkOf[row.name]];
      setText(row.shown, String(shown[place]).replace("-", "−"));
      setText(row.exact, value === undefined ? "" : fixed(value, 4).replace(",", ""));
      setAttribute(row.exact, "title", String(value ?? ""));
      if (!check) continue;
      setText(row.limit, `${check.limit ? "±" : ""}${check.limit} ${check.passes ? "✓" : "✗"}`);
      setAttribute(row.limit, "data-level", check.passes ? "good" : "bad");
    }
  }
}
