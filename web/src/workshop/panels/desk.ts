import { button, iconButton, Segments } from "../../design/buttons";
import { el, setAttribute, setText } from "../../design/dom";
import { CodeEditor } from "../code/editor";
import type { Role } from "../code/names";
import type { Fault } from "../engine/types";
import type { Preview } from "../preview";
import { saveAs } from "../work/files";
import { LONGEST_NAME, tidyName } from "../work/project";
import type { Change, Keeping, Session } from "../work/session";
import { Sliders } from "./sliders";

const KEEPING: Record<Keeping, [text: string, level: string, why: string]> = {
  saved: ["Saved", "plain", "In this browser, as you type"],
  unsaved: ["", "plain", ""],
  refused: [
    "Not saved",
    "bad",
    "The browser’s storage is full or turned off. Download the script.",
  ],
};

/** The project's name and its scripts. */
export class Desk {
  readonly root: HTMLElement;
  readonly sliders: Sliders;
  private readonly editors: Record<Role, CodeEditor>;
  private role: Role = "pilot";
  private readonly name = el("input", {
    class: "script-name",
    "aria-label": "Name",
    maxlength: String(LONGEST_NAME),
    spellcheck: "false",
  });
  private readonly keeping = el("span", "keeping");
  private readonly keep = button("Save", null, () => this.session.keep(), "quiet");
  private readonly roles = new Segments("Script", { pilot: "Pilot", goal: "Goal" }, (role) =>
    this.showRole(role),
  );
  private readonly idleWhy = el("span");
  private readonly idle: HTMLElement;

  constructor(
    private readonly session: Session,
    private readonly preview: Preview,
  ) {
    const { vocabulary } = session.catalogue;
    this.editors = {
      pilot: new CodeEditor("pilot", vocabulary, (script, change) =>
        session.edit({ script, pilot: "script" }, change),
      ),
      goal: new CodeEditor("goal", vocabulary, (goalScript, change) =>
        session.edit({ goalScript }, change),
      ),
    };
    this.sliders = new Sliders(this.editors.pilot);
    this.name.addEventListener("input", () => session.edit({ name: tidyName(this.name.value) }));
    this.name.addEventListener("blur", () => this.show({ cause: "chosen" }));
    this.name.addEventListener("keydown", ({ key }) => key === "Enter" && this.name.blur());
    this.keep.title = "It is also saved as soon as you change it";
    const flyScript = button(
      "Fly this script",
      null,
      () => session.edit({ pilot: "script" }),
      "chip",
    );
    this.idle = el("p", "idle", this.idleWhy, flyScript);
    const bar = el(
      "header",
      {},
      this.name,
      this.keeping,
      this.keep,
      this.roles.root,
      iconButton("Undo", "undo", () => this.editors[this.role].travel("undo")),
      iconButton("Redo", "redo", () => this.editors[this.role].travel("redo")),
      iconButton("Download", "save", () => this.download()),
    );
    const sheets = Object.entries(this.editors).map(([role, { root }]) =>
      el("div", `code ${role}`, root),
    );
    this.root = el("section", { class: "desk", "aria-label": "Script" }, bar, this.idle, ...sheets);
    session.listen((change) => this.show(change));
    preview.onChecked = (script, checked) => this.sliders.show(script, checked);
  }

  show({ cause }: Change): void {
    const { project, keeping, hasOwnGoal } = this.session;
    const method = cause === "opened" ? "load" : "show";
    this.editors.pilot[method](project.script);
    this.editors.goal[method](project.goalScript);
    if (cause === "opened") this.sliders.clear();
    if (cause === "opened" || !hasOwnGoal) this.showRole("pilot");
    if (document.activeElement !== this.name) this.name.value = project.name;
    const [text, level, why] = KEEPING[keeping];
    setText(this.keeping, text);
    setAttribute(this.keeping, "data-level", level);
    this.keeping.title = why;
    this.keep.hidden = keeping !== "unsaved";
    this.roles.root.hidden = !hasOwnGoal;
    this.idle.hidden = project.pilot === "script";
    setText(this.idleWhy, `“${this.session.nameOf(project.pilot)}” is flying, not this script.`);
  }

  showFaults(): void {
    const { trouble, isCurrent } = this.preview;
    if (!isCurrent) return;
    for (const role of ["pilot", "goal"] as const) {
      this.editors[role].showFault(trouble?.role === role ? trouble.fault : null);
    }
  }

  showRole(role: Role): void {
    this.role = role;
    this.roles.show(role);
    setAttribute(this.root, "data-role", role);
  }

  goTo(role: Role, fault: Fault): void {
    this.showRole(role);
    this.editors[role].goTo(fault);
  }

  private download(): void {
    const name = this.session.project.name + (this.role === "goal" ? " goal" : "");
    saveAs(name, ".rhai", this.editors[this.role].text);
  }
}
