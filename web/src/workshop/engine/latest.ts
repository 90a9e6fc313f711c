import { Abandoned, type Agent } from "./agent";

/** Work that is out of date may still finish within this, so that a drag shows something. */
export const PATIENCE_MS = 700;
export const LONGEST_MS = 120_000;

/** Does only the newest of the jobs that it is given, and never waits long for an old one. */
export class Latest {
  private next: (() => Promise<void>) | null = null;
  private state: "idle" | "busy" | "overdue" = "idle";

  constructor(private readonly agent: Pick<Agent, "abandon">) {}

  /** `job` calls the agent. One of `show` and `fail` hears of it, unless it is overtaken. */
  request<T>(job: () => Promise<T>, show: (value: T) => void, fail: (error: unknown) => void) {
    this.next = () => job().then(show, (error) => void (error instanceof Abandoned || fail(error)));
    if (this.state === "overdue") this.agent.abandon();
    if (this.state === "idle") void this.work();
  }

  private async work(): Promise<void> {
    const job = this.next;
    this.next = null;
    this.state = job ? "busy" : "idle";
    if (!job) return;
    const patience = setTimeout(() => {
      this.state = "overdue";
      if (this.next) this.agent.abandon();
    }, PATIENCE_MS);
    const limit = setTimeout(() => {
      this.agent.abandon(new Error(`This was stopped after ${LONGEST_MS / 1000} s of work.`));
    }, LONGEST_MS);
    try {
      await job();
    } finally {
      clearTimeout(patience);
      clearTimeout(limit);
      void this.work();
    }
  }
}
