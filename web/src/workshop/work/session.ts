import type { Catalogue, Task } from "../engine/host";
import type { GoalSource, Lesson, PilotSource } from "../engine/types";
import { BUILT_IN_PILOTS, newProject, onScenario, type PilotChoice, type Project } from "./project";
import { newId, type Shelf } from "./shelf";

export const LESSON_SCENARIO = "lesson-";
export const FIRST_SCENARIO = "mars-10km";
/** A change to one of these is work, which is worth saving. */
const WORK: readonly (keyof Project)[] = ["name", "script", "goalScript", "pilotFile"];

/** `unsaved`: an example, a lesson or a link that has not been changed. */
export type Keeping = "unsaved" | "saved" | "refused";

export interface Change {
  /** `opened`: it is another project altogether. */
  cause: "opened" | "typed" | "chosen";
  /** The same for all the changes of one drag. */
  gesture?: unknown;
}

/** The project on the bench. Every change is saved at once. */
export class Session {
  id = newId();
  project: Project;
  keeping: Keeping = "unsaved";
  private readonly listeners: ((change: Change) => void)[] = [];

  constructor(
    readonly catalogue: Catalogue,
    readonly shelf: Shelf,
    private readonly warn: (text: string) => void,
  ) {
    this.project = newProject(
      "My first pilot",
      this.example("classic"),
      onScenario(FIRST_SCENARIO),
    );
  }

  /** The lesson whose scenario is chosen. */
  get lesson(): Lesson | null {
    const { scenario } = this.project.conditions;
    const isIt = ({ name }: Lesson) =>
      "name" in scenario && scenario.name === LESSON_SCENARIO + name;
    return this.catalogue.lessons.find(isIt) ?? null;
  }

  /** A lesson has its own goal and conditions. */
  get task(): Task {
    const { project, lesson } = this;
    const own: GoalSource =
      project.goal === "script" ? { script: project.goalScript } : { name: project.goal };
    return {
      conditions: lesson ? onScenario(LESSON_SCENARIO + lesson.name) : project.conditions,
      pilot: this.sourceOf(project.pilot),
      goal: lesson ? { script: lesson.goal } : own,
    };
  }

  get hasOwnGoal(): boolean {
    return this.project.goal === "script" && !this.lesson;
  }

  get scenarioTitle(): string {
    const { scenario } = this.project.conditions;
    if ("toml" in scenario) return "Your scenario";
    const entry = this.catalogue.scenarios.find(({ name }) => name === scenario.name);
    const { lesson, catalogue } = this;
    if (lesson) return `Lesson ${catalogue.lessons.indexOf(lesson) + 1}`;
    return entry?.title ?? scenario.name.slice(0, 60);
  }

  /** Such as "Classic · Mars from 10 km, rough · seed 1". */
  get taskTitle(): string {
    const { rough, seed } = this.task.conditions;
    const where = this.scenarioTitle + (rough ? ", rough" : "");
    return `${this.nameOf(this.project.pilot)} · ${where} · seed ${seed}`;
  }

  sourceOf(pilot: PilotChoice): PilotSource {
    if (pilot === "script") return { script: this.project.script };
    return pilot === "file" ? { toml: this.project.pilotFile?.toml ?? "" } : { kind: pilot };
  }

  nameOf(pilot: PilotChoice): string {
    if (pilot === "script") return this.project.name;
    return pilot === "file" ? (this.project.pilotFile?.name ?? "") : BUILT_IN_PILOTS[pilot];
  }

  example(name: string): string {
    return this.catalogue.examples.find((example) => example.name === name)?.text ?? "";
  }

  listen(listener: (change: Change) => void): void {
    this.listeners.push(listener);
  }

  edit(patch: Partial<Project>, change: Change = { cause: "chosen" }): void {
    const isWork = WORK.some((key) => key in patch && patch[key] !== this.project[key]);
    this.project = { ...this.project, ...patch };
    if (isWork || this.keeping !== "unsaved") this.save();
    this.tell(change);
  }

  /** Saves a project that has not been changed. */
  keep(): void {
    this.save();
    this.tell({ cause: "chosen" });
  }

  /** Puts a project on the bench, apart from all that is saved. It is saved once it is changed. */
  begin(project: Project, id = newId()): void {
    this.project = { ...project, name: this.shelf.freeName(project.name) };
    [this.id, this.keeping] = [id, "unsaved"];
    this.tell({ cause: "opened" });
  }

  /** Says whether it was there to open. */
  open(id: string): boolean {
    const project = this.shelf.open(id);
    if (!project) return false;
    [this.id, this.project] = [id, project];
    this.keeping = this.shelf.isStranded(id) ? "refused" : "saved";
    this.tell({ cause: "opened" });
    return true;
  }

  openNewest(): boolean {
    return this.shelf.list().some(({ id }) => this.open(id));
  }

  openLesson(lesson: Lesson): void {
    const id = LESSON_SCENARIO + lesson.name;
    if (!this.open(id)) this.begin(newProject(lesson.title, lesson.start, onScenario(id)), id);
    else if (this.lesson !== lesson) this.edit({ conditions: onScenario(id) });
  }

  /** The shelf's copy of this project has been changed or removed, perhaps by another tab. */
  follow(): void {
    // What could not be saved exists only here.
    if (this.shelf.isStranded(this.id)) return;
    const project = this.shelf.open(this.id);
    this.project = project ?? this.project;
    this.keeping = project ? "saved" : "unsaved";
    this.tell({ cause: "typed" });
  }

  private save(): void {
    const { id, project, outcome } = this.shelf.write(this.id, this.project);
    if (outcome === "forked") {
      this.warn(
        `The saved copy was changed elsewhere. Both are kept: this one is “${project.name}”.`,
      );
    }
    if (outcome === "refused" && this.keeping !== "refused") {
      this.warn(
        "The browser will not save this script: its storage is full or turned off. Download the script, or delete others, before you close this tab.",
      );
    }
    [this.id, this.project] = [id, project];
    this.keeping = outcome === "refused" ? "refused" : "saved";
  }

  private tell(change: Change): void {
    for (const listener of this.listeners) listener(change);
  }
}
