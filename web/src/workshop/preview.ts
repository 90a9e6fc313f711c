import { messageOf } from "../design/toast";
import { Agent, type Kit } from "./engine/agent";
import type { Task } from "./engine/host";
import { Latest } from "./engine/latest";
import type { Checked, Fault, Flown } from "./engine/types";
import type { Change, Session } from "./work/session";

/** A pause in typing this long starts a flight. */
const TYPING_MS = 350;
const SOUND: Checked = { parameters: [], fault: null };

export interface Run {
  task: Task;
  flight: number;
  flown: Flown;
}

/** Why there is no new flight, or why it ended early. */
export type Trouble = { role: "pilot" | "goal"; fault: Fault } | { role: null; error: unknown };

/** A goal that fails on a flight's outcome is refused in words, which begin with its line. */
function troubleOf(error: unknown, hasOwnGoal: boolean): Trouble {
  const [, line, message] = /^the goal, line (\d+): (.*)/is.exec(messageOf(error)) ?? [];
  if (!message || !hasOwnGoal) return { role: null, error };
  return { role: "goal", fault: { message, line: Number(line), column: null, time_s: null } };
}

const same = (a: unknown, b: unknown) => JSON.stringify(a) === JSON.stringify(b);

/** Checks and flies the project whenever it changes, in workers, and keeps an earlier run. */
export class Preview {
  run: Run | null = null;
  earlier: Run | null = null;
  isPinned = false;
  trouble: Trouble | null = null;
  /** Whether all that is shown is for the project as it now is. */
  isCurrent = false;
  onChecked: (script: string, pilot: Checked) => void = () => {};
  onChange: () => void = () => {};
  /** It is apart from the flier, so that a slow flight delays no message. */
  private readonly checker: Agent;
  private readonly flier: Agent;
  private readonly checks: Latest;
  private readonly flights: Latest;
  private asked = "";
  private timer: ReturnType<typeof setTimeout> | undefined;
  private gesture: unknown;

  constructor(
    private readonly session: Session,
    private readonly kit: Kit,
  ) {
    [this.checker, this.flier] = [new Agent({ ...kit, files: [] }), new Agent(kit)];
    [this.checks, this.flights] = [new Latest(this.checker), new Latest(this.flier)];
    session.listen((change) => this.refresh(change));
  }

  /** Keeps the present run as the earlier one, or lets that follow the changes again. */
  pin(isPinned: boolean): void {
    this.isPinned = isPinned;
    if (isPinned) this.earlier = this.run;
    this.onChange();
  }

  refresh({ cause, gesture }: Change): void {
    const { id, task, project } = this.session;
    const files = this.kit.files.map(({ name, bytes }) => [name, bytes.length]);
    const asked = JSON.stringify([id, task, project.script, project.flight, files]);
    if (asked === this.asked && cause !== "opened") return;
    [this.asked, this.isCurrent] = [asked, false];
    if (cause === "opened") {
      [this.run, this.trouble] = [null, null];
      if (!this.isPinned) this.earlier = null;
    }
    clearTimeout(this.timer);
    if (cause === "typed") this.timer = setTimeout(() => this.check(gesture), TYPING_MS);
    else this.check(gesture);
    this.onChange();
  }

  private check(gesture: unknown): void {
    const { asked, checker } = this;
    const { id, task, project, hasOwnGoal } = this.session;
    // In a drag, a flight that is a little out of date is better than none.
    const isWanted = () => asked === this.asked || (!!gesture && id === this.session.id);
    const settle = (trouble: Trouble | null) => {
      if (!isWanted()) return;
      [this.trouble, this.isCurrent] = [trouble, asked === this.asked];
      this.onChange();
    };
    const fail = (error: unknown) => settle(troubleOf(error, hasOwnGoal));
    const show = (flown: Flown) => {
      if (isWanted()) this.adopt({ task, flight: project.flight, flown }, gesture);
      settle(flown.fault && { role: "pilot", fault: flown.fault });
    };
    const checkBoth = () =>
      Promise.all([
        checker.call("checkPilot", project.script),
        hasOwnGoal ? checker.call("checkGoal", project.goalScript) : SOUND,
      ]);
    const fly = ([pilot, goal]: [Checked, Checked]) => {
      if (!isWanted()) return;
      this.onChecked(project.script, pilot);
      if (pilot.fault && project.pilot === "script") settle({ role: "pilot", fault: pilot.fault });
      else if (goal.fault) settle({ role: "goal", fault: goal.fault });
      else this.flights.request(() => this.flier.call("fly", task, project.flight), show, fail);
    };
    this.checks.request(checkBoth, fly, fail);
  }

  private adopt(run: Run, gesture: unknown): void {
    const last = this.run;
    const isSameDrag = !!gesture && gesture === this.gesture;
    const isWorthKeeping =
      last && !last.flown.fault && last.flown.outcome.digest !== run.flown.outcome.digest;
    [this.run, this.gesture] = [run, isWorthKeeping || isSameDrag ? gesture : undefined];
    if (this.isPinned) return;
    if (isWorthKeeping && !isSameDrag) this.earlier = last;
    if (!same(this.earlier?.task.conditions.scenario, run.task.conditions.scenario))
      this.earlier = null;
  }
}
