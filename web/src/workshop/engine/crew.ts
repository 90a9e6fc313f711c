import { Agent, type Kit } from "./agent";
import type { Task } from "./host";
import type { Profile, SearchProgress, SearchRequest, TrialProgress } from "./types";

const MOST_FLYERS = 16;
/** Each worker holds its own copy of the elevation files. */
const ROOM_FOR_FILES_BYTES = 2 ** 30;
const PROFILES = 16;
const REPORT_EVERY_MS = 150;
/** Reports may take one part in this many of the time. */
const WORK_PER_REPORT = 12;
const BATCH_MS = 200;

export function crewSize({ files }: Kit): number {
  const cores = navigator.hardwareConcurrency || 2;
  const bytes = files.reduce((sum, file) => sum + file.bytes.length, 1);
  const spared = cores > 2 ? cores - 1 : cores;
  return Math.max(Math.min(spared, MOST_FLYERS, Math.floor(ROOM_FOR_FILES_BYTES / bytes) - 1), 1);
}

/** Makes `report` do nothing while it is too soon after the last one. */
function paced(report: () => Promise<void>): () => Promise<void> {
  let dueMs = 0;
  return async () => {
    const startMs = performance.now();
    if (startMs < dueMs) return;
    await report();
    dueMs = startMs + Math.max(REPORT_EVERY_MS, WORK_PER_REPORT * (performance.now() - startMs));
  };
}

export interface SearchWatcher {
  progress(progress: SearchProgress): void;
  profiles(profiles: Profile[]): void;
}

/** Workers for one search or trial at a time: a lead that gives orders, and flyers for them. */
export class Crew {
  readonly lead: Agent;
  private readonly flyers: Agent[];
  /** More parts than flyers even out flights of unequal length. */
  private readonly parts: number;

  constructor(
    kit: Kit,
    readonly size: number,
  ) {
    this.lead = new Agent(kit);
    this.flyers = Array.from({ length: size }, () => new Agent(kit));
    this.parts = size > 1 ? 2 * size : 1;
  }

  /** Whatever is under way is refused as `Abandoned`. */
  dismiss(): void {
    for (const agent of [this.lead, ...this.flyers]) agent.retire();
  }

  async evolve(task: Task, settings: Omit<SearchRequest, "goal">, watcher: SearchWatcher) {
    const { lead, parts } = this;
    await this.board(task, lead.call("beginSearch", task, settings));
    const progress = async () => watcher.progress(await lead.call("searchProgress"));
    const profiles = async () => watcher.profiles(await lead.call("profiles", PROFILES));
    const reports = [paced(progress), paced(profiles)];
    let orders = await lead.call("advanceSearch", [], parts);
    while (orders.length > 0) {
      const [answers] = await Promise.all([this.fly(orders), ...reports.map((report) => report())]);
      orders = await lead.call("advanceSearch", answers, parts);
    }
    await progress();
    await profiles();
  }

  async trial(task: Task, runs: number, show: (progress: TrialProgress) => void) {
    const { lead, parts } = this;
    await this.board(task, lead.call("beginTrial", task, runs));
    const report = paced(async () => {
      const progress = await lead.call("trialProgress");
      if (progress.summary.runs > 0) show(progress);
    });
    let batch = parts;
    let orders = await lead.call("advanceTrial", [], parts, batch);
    while (orders.length > 0) {
      const startMs = performance.now();
      const [answers] = await Promise.all([this.fly(orders), report()]);
      const growth = Math.min(BATCH_MS / (performance.now() - startMs), 4);
      batch = Math.min(Math.max(Math.round(batch * growth), parts), runs);
      orders = await lead.call("advanceTrial", answers, parts, batch);
    }
    const result = await lead.call("trialProgress");
    show(result);
    return result;
  }

  private board(task: Task, leadIsReady: Promise<void>): Promise<unknown> {
    return Promise.all([leadIsReady, ...this.flyers.map((flyer) => flyer.call("board", task))]);
  }

  private async fly(orders: readonly Uint8Array[]): Promise<Uint8Array[]> {
    const answers: Uint8Array[] = [];
    const queue = orders.entries();
    const work = async (flyer: Agent) => {
      for (const [place, order] of queue) answers[place] = await flyer.call("carryOut", order);
    };
    await Promise.all(this.flyers.map(work));
    return answers;
  }
}
