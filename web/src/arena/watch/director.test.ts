import { expect, test } from "vitest";
import type { CraftView, Snapshot } from "../protocol";
import { teamOf } from "../teams";
import { Director } from "./director";

const FLYING: CraftView = {
  status: "flying",
  mode: "assist",
  connected: true,
  position_m: [5000, 0, 100],
  velocity_m_s: [30, 0, 0],
  pitch_deg: 0,
  roll_deg: 0,
  heading_deg: 0,
  fuel_kg: 30,
};

function snapshot(changes: Record<number, Partial<CraftView>> = {}): Snapshot {
  const craft = Array.from({ length: 15 }, (_, number) => ({ ...FLYING, ...changes[number] }));
  return { tick: 0, phase: "running", notice: null, teams: [], craft, news: [] };
}

const director = () => new Director(() => [0, 0, 0]);

test("a delivery that is about to be made is shown first", () => {
  const job = { id: 1, from: 1, to: 0, cargo_kg: 50, pay: 1, deadline_tick: 9, loaded: true };
  expect(director().direct(snapshot({ 7: { job, position_m: [100, 0, 30] } }), 0).craft).toBe(7);
});

test("a crash cuts in, and is shown once", () => {
  const [cameras, wrecked] = [director(), snapshot({ 10: { status: "crashed" } })];
  const first = cameras.direct(snapshot(), 0);
  expect(cameras.direct(wrecked, 1)).toBe(first);
  expect(cameras.direct(wrecked, 4).craft).toBe(10);
  expect(cameras.direct(wrecked, 13).craft).not.toBe(10);
});

test("every team gets its turn, with an overview between, and none in the blind zone", () => {
  const [cameras, state] = [director(), snapshot({ 0: { position_m: undefined } })];
  const shown = Array.from({ length: 6 }, () => cameras.direct(state, 13).craft);
  expect(shown.map((craft) => craft !== null && teamOf(craft))).toEqual([0, 1, 2, 3, 4, false]);
  expect(shown).not.toContain(0);
});
