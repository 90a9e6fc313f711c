import { expect, test, vi } from "vitest";
import { Abandoned, Agent } from "../src/workshop/engine/agent";
import { Crew } from "../src/workshop/engine/crew";
import type { SearchProgress } from "../src/workshop/engine/types";
import { Preview } from "../src/workshop/preview";
import { host, localKit, type Mishap, openTab } from "./workshop";

const SMALL_SEARCH = { search: "cma", generations: 3, population: 7, flights: 1 } as const;
const burning = (throttle: number) => `fn step(lander) { lander.throttle = ${throttle}; }`;

function previewed(mishap?: Mishap) {
  const [tab, kit] = [openTab(null), localKit(mishap)];
  const preview = new Preview(tab, kit);
  const settled = () => vi.waitUntil(() => preview.isCurrent, { timeout: 30_000, interval: 5 });
  const fly = (script: string, gesture?: object) => {
    tab.edit({ script }, { cause: "chosen", gesture });
    return settled();
  };
  return { tab, kit, preview, fly };
}

test("a search and a trial come out the same for any size of crew", async () => {
  const tab = openTab(null);
  tab.edit({ conditions: { ...tab.project.conditions, rough: true } });
  const work = async (size: number) => {
    const crew = new Crew(localKit(), size);
    const reports: SearchProgress[] = [];
    await crew.evolve(tab.task, SMALL_SEARCH, {
      progress: (it) => reports.push(it),
      profiles() {},
    });
    return { search: reports.at(-1), trial: await crew.trial(tab.task, 23, () => {}) };
  };
  const alone = await work(1);
  expect(alone).toMatchObject({ search: { finished: true }, trial: { summary: { runs: 23 } } });
  expect(await work(3)).toEqual(alone);
});

test("a crew that is dismissed in mid-trial leaves no worker behind", async () => {
  const kit = localKit();
  const crew = new Crew(kit, 2);
  const trial = crew.trial(openTab(null).task, 1e6, () => crew.dismiss());
  await expect(trial).rejects.toBeInstanceOf(Abandoned);
  expect(kit.living.size).toBe(0);
});

test("after a trap, the next call has a new worker with the same files", async () => {
  const calls: string[] = [];
  const kit = localKit((method) => {
    calls.push(method);
    return method === "checkGoal" ? { error: "unreachable", isTrap: true } : undefined;
  });
  const agent = new Agent({ ...kit, files: [{ name: "a.hgt", bytes: new Uint8Array(2) }] });
  await expect(agent.call("checkGoal", "")).rejects.toThrow("broke down on this (unreachable)");
  expect(await agent.call("checkPilot", burning(1))).toMatchObject({ fault: null });
  expect([calls, kit.living.size]).toEqual([["addFile", "checkGoal", "addFile", "checkPilot"], 1]);
});

test("a flight that never ends gives way to the next script", async () => {
  let isStuck = false;
  const { tab, preview, fly } = previewed((method, args) => {
    if (method !== "fly" || !JSON.stringify(args).includes("slow")) return;
    isStuck = true;
    return "hangs";
  });
  tab.edit({ script: `// slow\n${burning(0)}` });
  await vi.waitUntil(() => isStuck);
  await fly(burning(0.1));
  expect(preview.run?.flown.outcome.digest).toBe(host.fly(tab.task, 0).outcome.digest);
});

test("of many quick changes few are flown, and the last is shown", async () => {
  let flights = 0;
  const { tab, preview, fly } = previewed((method) => {
    if (method === "fly") flights += 1;
    return undefined;
  });
  const gesture = {};
  for (let notch = 0; notch < 50; notch++)
    tab.edit({ script: burning(notch / 500) }, { cause: "chosen", gesture });
  await fly(burning(0.2), gesture);
  expect(flights).toBeLessThanOrEqual(2);
  expect(preview.run?.task.pilot).toEqual({ script: burning(0.2) });
});

test("the earlier run is the one from before a drag, unless one is kept", async () => {
  const { preview, fly } = previewed();
  const earlier = () => preview.earlier?.task.pilot;
  const drag = {};
  await fly(burning(0));
  for (const throttle of [0.1, 0.2, 0.3]) await fly(burning(throttle), drag);
  expect(earlier()).toEqual({ script: burning(0) });
  await fly("fn step(");
  expect(preview.trouble).toMatchObject({ role: "pilot", fault: { line: 1 } });
  await fly(burning(0.15));
  expect(earlier()).toEqual({ script: burning(0.3) });
  preview.pin(true);
  for (const throttle of [0.05, 0.25]) await fly(burning(throttle));
  expect(earlier()).toEqual({ script: burning(0.15) });
});

test("a goal that fails on the outcome is blamed, with its line", async () => {
  const { tab, preview, fly } = previewed();
  tab.edit({ goal: "script", goalScript: "fn cost(flight) {\n flight.nonesuch\n}" });
  await fly(tab.example("classic"));
  const fault = { line: 2, message: expect.stringContaining("nonesuch") };
  expect(preview.trouble).toMatchObject({ role: "goal", fault });
});
