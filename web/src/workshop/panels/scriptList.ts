import { button, iconButton } from "../../design/buttons";
import { dialog } from "../../design/dialog";
import { el } from "../../design/dom";
import { sentence } from "../../design/format";
import { offer } from "../../design/toast";
import { counted } from "../wording";
import { saveAs } from "../work/files";
import { newProject, onScenario, type Project } from "../work/project";
import { FIRST_SCENARIO, type Session } from "../work/session";
import type { Entry } from "../work/shelf";

const DATES = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

/** The saved scripts, and the ways to make another. */
export class ScriptList {
  private readonly list = el("ul", "saved");
  readonly root: HTMLDialogElement;

  constructor(
    private readonly session: Session,
    pickFile: () => void,
  ) {
    const pilots = session.catalogue.examples.filter(
      ({ name }) => name !== "goal" && name !== "blank",
    );
    const example = ({ name }: { name: string }) => {
      const title = sentence(name.replaceAll("-", " "));
      return button(title, "code", () => this.begin(title, session.example(name)));
    };
    const open = () => {
      this.root.close();
      pickFile();
    };
    this.root = dialog(
      "Scripts",
      "shelf",
      el(
        "div",
        "body",
        el(
          "div",
          "row",
          button(
            "New script",
            "add",
            () => this.begin("Untitled", session.example("blank")),
            "primary",
          ),
          button("Open a file", "open", open),
        ),
        el("h3", {}, "Examples"),
        el("div", "row", ...pilots.map(example)),
        el("h3", {}, "Saved in this browser"),
        this.list,
      ),
    );
  }

  open(): void {
    this.show();
    this.root.showModal();
  }

  show(): void {
    const rows = this.session.shelf.list().map((entry) => this.rowOf(entry));
    const none = el("li", "note", "Nothing yet. A script is saved here as soon as you change it.");
    this.list.replaceChildren(...(rows.length > 0 ? rows : [none]));
  }

  private begin(name: string, script: string): void {
    const { lesson, project } = this.session;
    this.root.close();
    this.session.begin(
      newProject(name, script, lesson ? onScenario(FIRST_SCENARIO) : project.conditions),
    );
  }

  private rowOf(entry: Entry): HTMLElement {
    const remove = iconButton(`Delete ${entry.project?.name ?? "it"}`, "bin", () =>
      this.remove(entry),
    );
    if (!entry.project) {
      const why = el(
        "small",
        { "data-level": "warn" },
        `It is left as it was, because ${entry.why}.`,
      );
      const save = iconButton("Download what is there", "save", () =>
        saveAs("unread script", ".json", entry.text),
      );
      return el("li", {}, el("p", {}, "A script that cannot be opened", why), save, remove);
    }
    const { id, project, savedMs } = entry;
    const open = () => {
      this.root.close();
      if (id !== this.session.id) this.session.open(id);
    };
    const card = button(project.name, "code", open, "card");
    const when = this.session.shelf.isStranded(id) ? "not saved" : DATES.format(savedMs);
    card.append(
      el("small", {}, `${counted(project.script.trimEnd().split("\n").length, "line")} · ${when}`),
    );
    card.setAttribute("aria-pressed", String(id === this.session.id));
    const copy = iconButton(`Copy ${project.name}`, "copy", () => this.copy(project));
    const save = iconButton(`Download ${project.name}`, "save", () =>
      saveAs(project.name, ".rhai", project.script),
    );
    return el("li", {}, card, copy, save, remove);
  }

  private copy(project: Project): void {
    this.root.close();
    this.session.begin(project);
    this.session.keep();
  }

  private remove({ id, project }: Entry): void {
    const { session } = this;
    const changed = () => {
      if (id === session.id) session.follow();
      this.show();
    };
    const restore = session.shelf.remove(id);
    changed();
    offer(project ? `“${project.name}” was deleted.` : "It was deleted.", "Undo", () => {
      restore();
      changed();
    });
  }
}
