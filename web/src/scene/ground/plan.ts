import type { ChunkPlanner } from "../../engine/generated/engine";
import type { Address, Plan, PlanOrder } from "./messages";

const MOST_DRAWS = 2048;

/** Tells the planner what has been built, and copies out what it wants next. */
export function planChunks(planner: ChunkPlanner, order: PlanOrder): Plan {
  for (const { slot, boundsM } of order.built) planner.insert(slot, boundsM);
  planner.update(order.view, order.mostBuilding);
  const drops: number[] = [];
  for (let slot = planner.next_drop(); slot !== undefined; slot = planner.next_drop()) {
    drops.push(slot);
  }
  const builds: Address[] = [];
  for (let next = planner.next_build(); next; next = planner.next_build()) {
    const [slot = 0, face = 0, level = 0, x = 0, y = 0] = next;
    builds.push([slot, face, level, x, y]);
  }
  const room = new Uint32Array(MOST_DRAWS);
  const draws = room.slice(0, planner.draws(room));
  const [missing, missingInGaze] = [planner.missing(), planner.missing_in_gaze()];
  return { kind: "plan", drops, builds, draws, missing, missingInGaze };
}
