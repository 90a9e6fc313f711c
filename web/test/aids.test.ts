import { expect, test, vi } from "vitest";
import { countdown, cueOf } from "../src/aids/cue";
import { AidFeed } from "../src/aids/feed";
import { groundRangeM } from "../src/aids/notes";
import { targetInput } from "../src/aids/target";
import type { Engine } from "../src/engine/client";
import type { AidRequest, Vector } from "../src/engine/types";
import type { Mode } from "../src/flight/director";
import { started } from "./engine";
import { settledAids } from "./predictions";

/** A feed on the real engine, whose answers come only when they are let through. */
function slowFeed() {
  const { host, ...flight } = started("mars-canyon");
  const asked: AidRequest[] = [];
  const answers: (() => void)[] = [];
  const call = (_: string, request: AidRequest) => {
    asked.push(request);
    return new Promise((resolve) => answers.push(() => resolve(settledAids(host, request))));
  };
  const director = { engine: { call } as Engine, flight, loading: false, mode: "live" as Mode };
  const feed = new AidFeed(director);
  const answer = async (refreshed: Promise<void>) => {
    answers.shift()?.();
    await refreshed;
  };
  return { feed, director, asked, answer };
}

test("the feed has one request out at a time, and a closed throttle asks about a full burn", async () => {
  const { feed, asked, answer } = slowFeed();
  void feed.refresh(0);
  await answer(feed.refresh(0.5));
  expect(feed.latest?.last_burn?.throttle).toBe(1);
  await answer(feed.refresh(0.8));
  expect(asked.map(({ throttle }) => throttle)).toEqual([1, 0.8]);
});

test("an answer about an earlier flight is dropped", async () => {
  const { feed, director, answer } = slowFeed();
  const refreshed = feed.refresh(1);
  director.flight = { ...director.flight };
  await answer(refreshed);
  expect(feed.latest).toBeNull();
  await answer(feed.refresh(1));
  expect(feed.latest).not.toBeNull();
});

test("the first screen has no aids", async () => {
  const { feed, director, asked, answer } = slowFeed();
  await answer(feed.refresh(1));
  director.mode = "title";
  await feed.refresh(1);
  expect([asked.length, feed.latest]).toEqual([1, null]);
});

test("a coast that is switched off is still known, but not shown, and stays off", async () => {
  const kept = new Map<string, string>();
  const storage = { getItem: (key: string) => kept.get(key) ?? null, setItem: kept.set.bind(kept) };
  vi.stubGlobal("localStorage", storage);
  const { feed, answer } = slowFeed();
  feed.toggle("coast");
  await answer(feed.refresh(1));
  expect(feed.latest?.coast?.impact).toBeTruthy();
  expect(feed.shown).toMatchObject({ coast: null, last_burn: { throttle: 1 } });
  expect(slowFeed().feed.switches).toMatchObject({ coast: false, last_burn: true });
  vi.unstubAllGlobals();
});

test("a fall is called as wait, then burn, then too late", () => {
  const { host, world, frame: first } = started("mars-canyon");
  const calls = new Set<string | undefined>();
  for (let frame = first; !frame.outcome; frame = host.run(0.25, 1).current) {
    calls.add(cueOf(settledAids(host), frame, world)?.call);
  }
  expect([...calls]).toEqual(["wait", "burn", "too_late"]);
});

test("an orbit that has been reached is still drawn", () => {
  const { host } = started("moon-10km", "orbit");
  while (!host.run(0.25, 10_000).current.outcome);
  expect(settledAids(host).coast?.path_m.length).toBeGreaterThan(100);
});

test("the engine puts the target under the point that it was given", () => {
  const { host, frame } = started("mars-canyon");
  const [x, y, z] = frame.position_m;
  const site_m: Vector = [x + 700, y, z - 400];
  host.input(targetInput(site_m));
  expect(groundRangeM(site_m, host.step().current.target_m ?? [0, 0, 1e6])).toBeLessThan(0.01);
});

test("countdowns lose digits as they grow, and stop at zero", () => {
  const shown = [-0.3, 8.44, 42.4, 725.9, 3723].map(countdown);
  expect(shown).toEqual(["0.0\u00a0s", "8.4\u00a0s", "42\u00a0s", "12:05", "1:02:03"]);
});
