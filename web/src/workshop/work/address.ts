import { complain, toast } from "../../design/toast";
import type { Launch } from "../../engine/types";
import { LESSON_PREFIX, LINK_PREFIX, WORKSHOP } from "../route";
import { stemOf } from "./files";
import { unpackProject } from "./link";
import { newProject, withPlainLineEnds } from "./project";
import { LESSON_SCENARIO, type Session } from "./session";
import { newId } from "./shelf";

/** Opens what the address names, and keeps it naming what is open, so that a reload returns there. */
export class Address {
  /** The project that came from the present address, and exists nowhere else until it is saved. */
  private guest: string | null = null;
  private shown = "";

  constructor(private readonly session: Session) {}

  async arrive(launch: Launch | null): Promise<void> {
    const { session } = this;
    const isOpen = location.hash ? await this.follow() : this.obey(launch);
    if (!isOpen && !this.resume() && !session.openNewest()) session.begin(session.project);
    session.listen(() => this.show());
    addEventListener("hashchange", () => void this.follow());
    addEventListener("popstate", () => location.hash === WORKSHOP && this.resume());
    this.show();
  }

  /** Opens what was open when this entry of the browser's history was last shown. */
  private resume(): boolean {
    const id: unknown = history.state?.script;
    return typeof id === "string" && (id === this.session.id || this.session.open(id));
  }

  /** Says whether it opened anything. */
  private async follow(): Promise<boolean> {
    const [{ hash }, { session }] = [location, this];
    if (hash === WORKSHOP) return false;
    this.shown = "";
    try {
      if (hash.startsWith(LESSON_PREFIX)) this.openLesson(hash.slice(LESSON_PREFIX.length));
      else if (hash.startsWith(LINK_PREFIX)) {
        const project = await unpackProject(hash);
        this.guest = newId();
        session.begin(project, this.guest);
        toast("This script came in a link. Changing it saves a copy, apart from your own.");
      } else return false;
      return true;
    } catch (error) {
      complain(error);
      return false;
    }
  }

  private openLesson(wanted: string): void {
    const { lessons } = this.session.catalogue;
    const lesson = lessons.find(({ name }) => name === wanted.toLowerCase());
    const names = lessons.map(({ name }) => name).join(", ");
    if (!lesson)
      throw new Error(`There is no lesson “${wanted.slice(0, 40)}”. There are: ${names}.`);
    this.session.openLesson(lesson);
  }

  /** Opens what `downrange play` was given. */
  private obey(launch: Launch | null): boolean {
    const { session } = this;
    const [start, script] = [launch?.start, launch?.workshop?.script ?? null];
    if (!start && script === null) return false;
    const named = start && "name" in start.scenario ? start.scenario.name : "";
    const lesson = session.catalogue.lessons.find(({ name }) => LESSON_SCENARIO + name === named);
    if (lesson && script === null) {
      session.openLesson(lesson);
      return true;
    }
    const conditions = start
      ? { scenario: start.scenario, rough: start.rough, set: [...start.set], seed: start.seed }
      : session.project.conditions;
    const name = stemOf(launch?.workshop?.name ?? session.project.name);
    const project = newProject(
      name,
      withPlainLineEnds(script ?? session.project.script),
      conditions,
    );
    const toml = start?.pilot_toml;
    this.guest = newId();
    session.begin(
      toml ? { ...project, pilot: "file", pilotFile: { name: "Your pilot file", toml } } : project,
      this.guest,
    );
    return true;
  }

  private show(): void {
    const { id, keeping, project } = this.session;
    document.title = `${project.name} · Workshop · Downrange`;
    // Browsers limit how often an address may be replaced.
    if ((id === this.guest && keeping === "unsaved") || id === this.shown) return;
    this.shown = id;
    const lesson = id.startsWith(LESSON_SCENARIO) && id.slice(LESSON_SCENARIO.length);
    history.replaceState({ script: id }, "", lesson ? LESSON_PREFIX + lesson : WORKSHOP);
  }
}
