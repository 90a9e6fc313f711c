import { button } from "../../design/buttons";
import { el } from "../../design/dom";
import { switchRow } from "../../design/switch";
import type { Conditions } from "../engine/types";
import { BUILT_IN_PILOTS, GOALS, isSeed, type PilotChoice, type Project } from "../work/project";
import { LESSON_SCENARIO, type Session } from "../work/session";
import { field, optionsOf, select } from "./controls";

// No scenario's name has a space.
const [OWN_FILE, OPEN_FILE] = ["own file", "open file"];

/** Who flies what. Every tab uses these choices. */
export class Setup {
  readonly root: HTMLElement;
  private readonly ownPilotFile = el("option", { value: "file" });
  private readonly ownScenario = el("option", { value: OWN_FILE }, "Your scenario");
  private readonly pilot = select<PilotChoice>({ script: "This script" }, (pilot) =>
    this.session.edit({ pilot }),
  );
  private readonly scenario = select({}, (value: string) => this.chooseScenario(value));
  private readonly goal = select(GOALS, (goal) => this.chooseGoal(goal));
  private readonly rough = switchRow("Rough", "", (rough) => this.change({ rough }));
  private readonly seed = el("input", { type: "text", inputmode: "numeric", maxlength: "20" });
  private readonly settings = el("div", "settings-used");
  private readonly outsideLessons: HTMLElement[];
  /** So that trying another scenario does not lose a file's. */
  private ownToml: string | null = null;

  constructor(
    private readonly session: Session,
    private readonly pickFile: () => void,
    private readonly showGoal: () => void,
  ) {
    const { scenarios, lessons } = session.catalogue;
    const group = (label: string, options: [string, string][]) =>
      el("optgroup", { label }, ...optionsOf(Object.fromEntries(options)));
    const plain = scenarios.filter(({ name }) => !name.startsWith(LESSON_SCENARIO));
    this.pilot.append(this.ownPilotFile, group("Built in", Object.entries(BUILT_IN_PILOTS)));
    this.scenario.append(
      this.ownScenario,
      group(
        "Built in",
        plain.map(({ name, title }) => [name, `${title} (${name})`]),
      ),
      group(
        "Lessons",
        lessons.map(({ name, title }, at) => [
          LESSON_SCENARIO + name,
          `Lesson ${at + 1}: ${title}`,
        ]),
      ),
      el("option", { value: OPEN_FILE }, "Open a file…"),
    );
    this.seed.addEventListener("input", () => {
      const seed = this.seed.value.trim();
      this.seed.setAttribute("aria-invalid", String(!isSeed(seed)));
      if (isSeed(seed))
        session.edit({ conditions: { ...session.project.conditions, seed } }, { cause: "typed" });
    });
    this.seed.addEventListener("blur", () => this.show());
    this.seed.title =
      "A whole number. The same seed gives the same flights, here and on the command line.";
    this.rough.root.title = "Wind, engine delay and errors, drawn anew for each flight";
    this.outsideLessons = [
      field("Goal", this.goal),
      field("Seed", this.seed, "narrow"),
      this.rough.root,
    ];
    this.root = el(
      "section",
      { class: "setup", "aria-label": "What is flown" },
      field("Pilot", this.pilot),
      field("Scenario", this.scenario, "broad"),
      ...this.outsideLessons,
      this.settings,
    );
    session.listen(({ cause }) => {
      if (cause === "opened") this.ownToml = null;
      this.show();
    });
  }

  show(): void {
    const { project, lesson } = this.session;
    const { scenario, rough, seed, set } = this.session.task.conditions;
    if ("toml" in scenario) this.ownToml = scenario.toml;
    this.ownScenario.hidden = this.ownToml === null;
    this.ownPilotFile.hidden = !project.pilotFile;
    this.ownPilotFile.textContent = project.pilotFile?.name ?? "";
    this.pilot.value = project.pilot;
    this.scenario.value = "name" in scenario ? scenario.name : OWN_FILE;
    this.goal.value = project.goal;
    this.rough.input.checked = rough;
    if (document.activeElement !== this.seed) {
      this.seed.value = seed;
      this.seed.removeAttribute("aria-invalid");
    }
    for (const node of this.outsideLessons) node.hidden = lesson !== null;
    const chip = (setting: string) => {
      const drop = () => this.change({ set: set.filter((other) => other !== setting) });
      const node = button(setting.slice(0, 60), "close", drop, "chip");
      node.title = "Remove this setting";
      return node;
    };
    this.settings.replaceChildren(...set.map(chip));
  }

  private change(patch: Partial<Conditions>): void {
    this.session.edit({ conditions: { ...this.session.project.conditions, ...patch } });
  }

  private chooseScenario(value: string): void {
    if (value === OPEN_FILE) {
      this.show();
      this.pickFile();
    } else
      this.change({
        scenario: value === OWN_FILE ? { toml: this.ownToml ?? "" } : { name: value },
      });
  }

  private chooseGoal(goal: Project["goal"]): void {
    const { session } = this;
    if (goal !== "script") session.edit({ goal });
    else {
      session.edit({ goal, goalScript: session.project.goalScript || session.example("goal") });
      this.showGoal();
    }
  }
}
