import { readFileSync } from "node:fs";
import { DoubleSide, Mesh, MeshBasicMaterial, Raycaster, Vector3 } from "three";
import { describe, expect, test } from "vitest";
import { ChunkPlanner, initSync, Session } from "../../engine/generated/engine";
import type { Frame, World } from "../../engine/types";
import { buildChunk } from "./build";
import type { Builders } from "./crew";
import type { ChunkOrder, PlanOrder } from "./messages";
import { openGround } from "./open";
import { planChunks } from "./plan";
import { ChunkStore } from "./store";
import { Triangles } from "./triangles";

const binary = readFileSync(new URL("../../engine/generated/engine_bg.wasm", import.meta.url));
const engine = new WebAssembly.Module(binary);
initSync({ module: engine });

/** The autopilot's flight, to a few metres above the ground. */
function approach(name: string): { world: World; frame: Frame } {
  const request = { scenario: { name }, rough: false, set: [], seed: "1", pilot_toml: null };
  const session = new Session(JSON.stringify(request));
  session.input(JSON.stringify({ autopilot: "predictive" }));
  const world: World = JSON.parse(session.world());
  let frame: Frame = JSON.parse(session.frame());
  while (frame.height_m > 6 && !frame.outcome) {
    session.advance(5);
    frame = JSON.parse(session.frame());
  }
  return { world, frame };
}

/** A store whose planner and one builder work only when told to. */
async function stocked(world: World, msBetweenLooksAtTheClock = 1000) {
  const ground = await openGround(engine, world, [], false);
  const planner = new ChunkPlanner(ground);
  const orders: (ChunkOrder | PlanOrder)[] = [];
  const builders: Builders = {
    size: 1,
    onChunk: () => {},
    onPlan: () => {},
    order: (order) => orders.push(order),
    plan: (order) => orders.push(structuredClone(order)),
    dismiss: () => {},
  };
  let nowMs = 0;
  const store = new ChunkStore(builders, () => {
    nowMs += msBetweenLooksAtTheClock;
    return nowMs;
  });
  const look = (focusM: Vector3) => {
    const gaze = focusM.clone().normalize().negate();
    store.update({ eyeM: focusM, focusM, gaze, cosine: 0.7, detail: 0.25 }, 0);
  };
  /** Works through the orders, and those that they lead to, and counts the chunks. */
  const work = () => {
    let built = 0;
    for (let order = orders.shift(); order; order = orders.shift()) {
      if (order.kind === "plan") builders.onPlan(planChunks(planner, order));
      else builders.onChunk(buildChunk(ground, order));
      if (order.kind === "chunk") built++;
    }
    return built;
  };
  const settle = (focusM: Vector3) => {
    let built = 0;
    for (let more = -1; more !== 0 || store.missing > 0 || store.lags; built += more) {
      // One of any two frames plans.
      look(focusM);
      look(focusM);
      more = work();
    }
    return built;
  };
  return { store, look, work, settle };
}

/** From a point straight down to the triangles that the store says to draw. */
function drawnHeightsM(store: ChunkStore, pointM: Vector3): number[] {
  const triangles = new Triangles();
  const ray = new Raycaster(new Vector3(), pointM.clone().normalize().negate(), 0, 100);
  return [...store.draws].flatMap((entry) => {
    const chunk = store.chunks[entry >> 4];
    if (!chunk) throw new Error("a chunk is to be drawn, but is not held");
    triangles.stitch(chunk.geometry, entry & 15, 0);
    const mesh = new Mesh(chunk.geometry, new MeshBasicMaterial({ side: DoubleSide }));
    mesh.matrixWorld.setPosition(chunk.originM.clone().sub(pointM));
    return ray.intersectObject(mesh).map((hit) => hit.distance);
  });
}

describe("the chunk store", () => {
  test.each(["mars-canyon", "mars-10km"])("draws the ground that %s hits", async (name) => {
    const { world, frame } = approach(name);
    const { store, settle } = await stocked(world);
    const landerM = new Vector3(...frame.position_m);
    settle(landerM);
    const heightsM = drawnHeightsM(store, landerM);
    expect(heightsM.length).toBeGreaterThan(0);
    for (const heightM of heightsM) expect(Math.abs(heightM - frame.height_m)).toBeLessThan(0.1);
  });

  test("takes in a bounded number of chunks between frames", async () => {
    const { world, frame } = approach("moon-crater");
    const { store, look, work } = await stocked(world);
    look(new Vector3(...frame.position_m));
    work();
    expect(store.held).toBeGreaterThan(6);
    expect(store.held).toBeLessThanOrEqual(40);
  });

  test("leaves planning to the frames while those come quickly", async () => {
    const { world, frame } = approach("moon-crater");
    const { store, look, work } = await stocked(world, 0);
    look(new Vector3(...frame.position_m));
    expect(work()).toBe(6);
    expect(store.held).toBe(6);
  });

  test("frees what it leaves behind, and uses the slots again", async () => {
    const { world } = approach("mars-10km");
    const { store, settle } = await stocked(world);
    const over = (rad: number) => new Vector3(Math.cos(rad), Math.sin(rad), 0.1).setLength(3.5e6);
    const first = settle(over(0));
    const later = [1, 2, 3, 4].reduce((sum, rad) => sum + settle(over(rad)), 0);
    expect(later).toBeGreaterThan(2 * first);
    expect(store.chunks.length).toBeLessThan(1.6 * first);
    expect(store.chunks.filter(Boolean)).toHaveLength(store.held);
  });

  test("names a colour map that it was not given", async () => {
    const colour_map = { file: "maps/viking.jpg", centre_longitude_deg: 0 };
    const world = { ...approach("mars-10km").world, colour_map };
    await expect(openGround(engine, world, [], false)).rejects.toThrow(/viking\.jpg is missing/);
  });
});
