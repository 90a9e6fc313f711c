import * as engine from "../../engine/generated/workshop";
import type {
  Checked,
  Conditions,
  Flown,
  GoalSource,
  Lesson,
  PilotSource,
  Profile,
  ScenarioEntry,
  SearchProgress,
  SearchRequest,
  TrialProgress,
  Word,
} from "./types";

/** What the engine has built in. */
export interface Catalogue {
  vocabulary: Word[];
  lessons: Lesson[];
  scenarios: ScenarioEntry[];
  examples: { name: string; text: string }[];
}

/** Who flies what, and how it is judged. */
export interface Task {
  conditions: Conditions;
  pilot: PilotSource;
  goal: GoalSource;
}

const json = JSON.stringify;

function begun<T>(work: T | undefined): T {
  if (!work) throw new Error("That work has not been begun.");
  return work;
}

/** Everything that the workshop can ask of a worker. */
export class WorkshopHost {
  private flyer?: engine.Flyer;
  private search?: engine.Search;
  private trial?: engine.Trial;

  catalogue(): Catalogue {
    return {
      vocabulary: JSON.parse(engine.vocabulary()),
      lessons: JSON.parse(engine.lessons()),
      scenarios: JSON.parse(engine.scenarios()),
      examples: JSON.parse(engine.examples()),
    };
  }

  addFile(name: string, bytes: Uint8Array): void {
    engine.add_file(name, bytes);
  }

  decodeText(bytes: Uint8Array): string {
    return engine.decode_text(bytes);
  }

  checkPilot(script: string): Checked {
    return JSON.parse(engine.check_pilot(script));
  }

  checkGoal(script: string): Checked {
    return JSON.parse(engine.check_goal(script));
  }

  fly({ conditions, pilot, goal }: Task, flight: number): Flown {
    return JSON.parse(engine.fly(json(conditions), json(pilot), json(goal), flight));
  }

  recording({ conditions, pilot }: Task, flight: number): string {
    return engine.recording(json(conditions), json(pilot), flight);
  }

  board({ conditions, pilot }: Task): void {
    const flyer = new engine.Flyer(json(conditions), json(pilot));
    this.flyer?.free();
    this.flyer = flyer;
  }

  carryOut(order: Uint8Array): Uint8Array {
    return begun(this.flyer).fly(order);
  }

  beginSearch({ conditions, pilot, goal }: Task, settings: Omit<SearchRequest, "goal">): void {
    const search = new engine.Search(json(conditions), json(pilot), json({ ...settings, goal }));
    this.search?.free();
    this.search = search;
  }

  /** Takes the answers to the last orders, if there were any, and gives the next. */
  advanceSearch(answers: Uint8Array[], parts: number): Uint8Array[] {
    const search = begun(this.search);
    if (answers.length > 0) search.accept(answers);
    return search.orders(parts);
  }

  searchProgress(): SearchProgress {
    return JSON.parse(begun(this.search).progress());
  }

  profiles(count: number): Profile[] {
    return JSON.parse(begun(this.search).profiles(count));
  }

  beginTrial({ conditions, pilot, goal }: Task, runs: number): void {
    const trial = new engine.Trial(json(conditions), json(pilot), json(goal), runs);
    this.trial?.free();
    this.trial = trial;
  }

  /** As `advanceSearch`. */
  advanceTrial(answers: Uint8Array[], parts: number, mostFlights: number): Uint8Array[] {
    const trial = begun(this.trial);
    if (answers.length > 0) trial.accept(answers);
    return trial.orders(parts, mostFlights);
  }

  trialProgress(): TrialProgress {
    return JSON.parse(begun(this.trial).progress());
  }
}
