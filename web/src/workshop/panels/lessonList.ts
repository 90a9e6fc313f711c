import { button } from "../../design/buttons";
import { dialog } from "../../design/dialog";
import { el, setText } from "../../design/dom";
import { icon } from "../../design/icons";
import type { Lesson } from "../engine/types";
import { prose } from "../wording";
import type { Passes } from "../work/passes";
import type { Session } from "../work/session";
import { fuelBeside } from "./lesson";

export class LessonList {
  private readonly lead = el("p", "lead");
  private readonly list = el("div", "cards");
  readonly root = dialog("Lessons", "shelf", el("div", "body", this.lead, this.list));

  constructor(
    private readonly session: Session,
    private readonly passes: Passes,
  ) {}

  open(): void {
    const { lessons } = this.session.catalogue;
    const passed = lessons.filter(({ name }) => this.passes.fuelKg(name) !== null).length;
    setText(
      this.lead,
      `Each starts from a script that fails. You have passed ${passed} of ${lessons.length}.`,
    );
    this.list.replaceChildren(...lessons.map((lesson, place) => this.cardOf(lesson, place)));
    this.root.showModal();
  }

  private cardOf(lesson: Lesson, place: number): HTMLElement {
    const open = () => {
      this.root.close();
      this.session.openLesson(lesson);
    };
    const fuelKg = this.passes.fuelKg(lesson.name);
    const card = button(lesson.title, null, open, "card");
    card.prepend(
      fuelKg === null ? el("i", "badge", String(place + 1)) : el("i", "badge passed", icon("pass")),
    );
    const about =
      fuelKg === null
        ? `Write a pilot that ${lesson.mark}.`
        : `Passed. ${fuelBeside(fuelKg, lesson)}`;
    card.append(el("small", {}, ...prose(about)));
    card.setAttribute("aria-pressed", String(lesson === this.session.lesson));
    return card;
  }
}
