import { button } from "../../design/buttons";
import { el, setText } from "../../design/dom";
import { fixed } from "../../design/format";
import { icon } from "../../design/icons";
import { toast } from "../../design/toast";
import type { Lesson, TrialProgress } from "../engine/types";
import { amount, paragraphs, prose } from "../wording";
import type { Passes } from "../work/passes";
import { newProject } from "../work/project";
import type { Session } from "../work/session";
import type { TrialPanel } from "./trial";

export function fuelBeside(fuelKg: number, { best_fuel_kg }: Lesson): string {
  return `Your fuel: ${amount(fuelKg, "kg")}. Best known: ${amount(best_fuel_kg, "kg")}.`;
}

/** The present lesson's brief and check or, for a newcomer, the way to the first. */
export class LessonCard {
  readonly root = el("section", { class: "lesson", "aria-label": "Lesson" });
  /** It stays in view while the brief scrolls. */
  private readonly footer: HTMLElement;
  private readonly headline = el("b");
  private readonly detail = el("p");
  private readonly next = button("Next", "faster", () => this.openNext(), "primary");
  private readonly check = button("Check", "pass", () => this.runCheck());
  private checks = 0;
  private shown: Lesson | null | undefined;
  private result: { script: string; progress: TrialProgress } | null = null;

  constructor(
    private readonly session: Session,
    private readonly passes: Passes,
    private readonly trials: TrialPanel,
    private readonly showTrial: () => void,
  ) {
    const words = el("div", { role: "status" }, this.headline, this.detail);
    this.footer = el("div", "verdict", words, this.check, this.next);
    session.listen(({ cause }) => {
      if (cause === "opened") [this.shown, this.result] = [undefined, null];
      this.show();
    });
  }

  show(): void {
    const { lesson, shelf } = this.session;
    if (lesson !== this.shown) {
      [this.shown, this.result] = [lesson, null];
      const welcome = () => (shelf.list().length === 0 ? [this.welcome()] : []);
      this.root.replaceChildren(...(lesson ? [this.briefOf(lesson), this.footer] : welcome()));
    }
    if (lesson) this.showStanding(lesson);
  }

  /** Leaves only the title and the check. */
  fold(): void {
    this.root.querySelector(".brief")?.removeAttribute("open");
  }

  private welcome(): HTMLElement {
    const [first] = this.session.catalogue.lessons;
    const start = button("Start lesson 1", "book", () => first && this.session.openLesson(first));
    const text =
      "This script flies the lander, and each change flies it again. Try a slider, or learn step by step.";
    return el("div", "welcome", el("p", {}, text), start);
  }

  private briefOf(lesson: Lesson): HTMLElement {
    const { session } = this;
    const { lessons } = session.catalogue;
    const restart = () => {
      session.edit({ script: lesson.start, pilot: "script" });
      toast("This is the lesson’s first script again. Undo brings yours back.");
    };
    const solve = () => {
      session.begin(
        newProject(`${lesson.title}: a solution`, lesson.solution, session.task.conditions),
      );
      toast("Your own script is still under Lessons.");
    };
    const help = el(
      "details",
      "hint",
      el("summary", {}, "Hint"),
      ...paragraphs(lesson.hint),
      el(
        "div",
        {},
        button("Start again", "restart", restart, "chip"),
        button("Show a solution", null, solve, "chip"),
      ),
    );
    const number = el(
      "span",
      "caption",
      `Lesson ${lessons.indexOf(lesson) + 1} of ${lessons.length}`,
    );
    return el(
      "details",
      { class: "brief", open: "" },
      el("summary", {}, el("h2", {}, lesson.title), number, icon("arrow")),
      ...paragraphs(lesson.brief),
      el("p", "mark", ...prose(`A flight passes if it ${lesson.mark}.`)),
      help,
    );
  }

  private showStanding(lesson: Lesson): void {
    const { runs, needed } = lesson;
    const [bestKg, { script }] = [this.passes.fuelKg(lesson.name), this.session.project];
    const progress = this.result?.script === script ? this.result.progress : null;
    const isPassed = progress ? progress.passed >= needed : bestKg !== null;
    const share =
      needed === runs ? `all ${fixed(runs, 0)}` : `${fixed(needed, 0)} of ${fixed(runs, 0)}`;
    const count = progress ? `: ${fixed(progress.passed, 0)} of ${fixed(runs, 0)}` : "";
    const passed = progress && script === lesson.solution ? "The solution passes" : "Lesson passed";
    const failed = progress ? `Not yet${count}` : "Not passed yet";
    setText(this.headline, isPassed ? passed + count : failed);
    const fuelKg = progress ? progress.mean_fuel_used_kg : bestKg;
    const best = `Best known: ${amount(lesson.best_fuel_kg, "kg")}.`;
    setText(
      this.detail,
      isPassed ? fuelBeside(fuelKg ?? NaN, lesson) : `To pass: ${share} flights. ${best}`,
    );
    this.footer.dataset.level = isPassed ? "good" : progress ? "bad" : "plain";
    this.next.hidden = !isPassed || lesson === this.session.catalogue.lessons.at(-1);
    this.check.classList.toggle("primary", Boolean(this.next.hidden));
  }

  private runCheck(): void {
    const { session, trials } = this;
    const { lesson } = session;
    if (!lesson) return;
    if (session.project.pilot !== "script") session.edit({ pilot: "script" });
    const { script } = session.project;
    this.showTrial();
    void trials.job.start(async (crew) => {
      this.showChecks(1);
      const flown = trials.fly(crew, lesson.runs, lesson.needed);
      const progress = await flown.finally(() => this.showChecks(-1));
      // The shown solution is not one's own work.
      if (progress.passed >= lesson.needed && script !== lesson.solution) {
        this.passes.record(lesson.name, progress.mean_fuel_used_kg ?? 0);
      }
      if (session.lesson === lesson) this.result = { script, progress };
      this.show();
    });
  }

  /** A new check begins before the one that it replaces has ended. */
  private showChecks(more: number): void {
    this.checks += more;
    setText(this.check.lastChild ?? this.check, this.checks > 0 ? "Checking…" : "Check");
  }

  private openNext(): void {
    const { lesson, catalogue } = this.session;
    const next = lesson && catalogue.lessons[catalogue.lessons.indexOf(lesson) + 1];
    if (next) this.session.openLesson(next);
  }
}
