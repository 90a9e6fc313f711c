import { el, setAttribute, setText } from "../../design/dom";
import { sentence } from "../../design/format";
import { messageOf } from "../../design/toast";
import { HEADLINES, isSuccess } from "../../flight/screens/verdict";
import type { Flown } from "../engine/types";
import type { Preview } from "../preview";
import { amount, faultText, figure, prose } from "../wording";
import type { Session } from "../work/session";

type Words = [level: string, headline: string, detail: string];

function ofFlight({ outcome, passed, cost }: Flown, { lesson, hasOwnGoal }: Session): Words {
  const headline = HEADLINES[outcome.outcome];
  const price = hasOwnGoal && cost !== null ? ` Your goal’s cost is ${figure(cost)}.` : "";
  const fuel = `On ${amount(outcome.fuel_used_kg, "kg")} of fuel.${price}`;
  if (passed) return ["good", isSuccess(outcome) ? headline : "Passed", fuel];
  const needs = lesson
    ? `A flight passes if it ${lesson.mark}.`
    : "Your goal’s `passed` refuses it.";
  if (isSuccess(outcome)) return ["warn", `${headline}, but did not pass`, needs];
  // In some lessons every flight lasts until its time is up.
  if (lesson && outcome.outcome === "time_limit") return ["bad", "Did not pass", needs];
  return ["bad", headline, `${sentence(outcome.reason)}.`];
}

function wordsOf({ trouble, run }: Preview, session: Session): Words {
  if (!trouble) return run ? ofFlight(run.flown, session) : ["plain", "Flying…", ""];
  if (!trouble.role) return ["bad", "This cannot be flown", messageOf(trouble.error)];
  const script = trouble.role === "goal" ? "The goal’s script" : "The script";
  const headline = trouble.fault.time_s === null ? "has a mistake" : "failed in flight";
  return ["bad", `${script} ${headline}`, faultText(trouble.fault)];
}

/** How the latest flight went, or why there is none. */
export class Verdict {
  private readonly headline = el("b");
  private readonly detail = el("p");
  readonly root: HTMLElement;
  private shown: Preview["run"] = null;

  constructor(...actions: Node[]) {
    const words = el("div", { role: "status" }, this.headline, this.detail);
    this.root = el("div", "verdict", words, ...actions);
  }

  show(preview: Preview, session: Session): void {
    const [level, headline, detail] = wordsOf(preview, session);
    setAttribute(this.root, "data-level", level);
    // In a long drag no flight is quite current, but each that arrives shows that none is stuck.
    setAttribute(this.root, "aria-busy", !preview.isCurrent && preview.run === this.shown);
    this.shown = preview.run;
    setText(this.headline, headline);
    if (this.detail.textContent !== detail) this.detail.replaceChildren(...prose(detail));
  }
}
