import { Ground } from "../src/engine/generated/engine";
import type { Frame, World } from "../src/engine/types";
import { add, cross, scale, unit } from "../src/engine/vector";
import "../test/engine";

const HEIGHT_M = 100;
export const SPEED_M_S = 250;

/** Frames at these distances along the ground, eastwards, with every instrument on the move. */
export function lowFlight(first: Frame, world: World, distancesM: number[]): Frame[] {
  const ground = new Ground(world.scenario_toml, false, world.ground_offset_m);
  const start = unit(first.position_m, [1, 0, 0]);
  const east = unit(cross([0, 0, 1], start), [0, 1, 0]);
  const frames = distancesM.map((flownM, step): Frame => {
    const [sin, cos] = [Math.sin(flownM / world.radius_m), Math.cos(flownM / world.radius_m)];
    const up = add(scale(start, cos), scale(east, sin));
    const ahead = add(scale(start, -sin), scale(east, cos));
    const wave = Math.sin(step / 20);
    const height_m = HEIGHT_M + 20 * wave;
    const radiusM = ground.radius_at_m(...up) + height_m;
    return {
      ...first,
      step,
      time_s: flownM / SPEED_M_S,
      position_m: scale(up, radiusM),
      velocity_m_s: add(scale(ahead, SPEED_M_S), scale(up, 9 * wave)),
      thrust_direction: unit(add(up, scale(ahead, 0.3 * wave)), up),
      ground_normal: up,
      height_m,
      altitude_m: radiusM - world.radius_m,
      descent_rate_m_s: -9 * wave,
      ground_speed_m_s: SPEED_M_S + 10 * wave,
      airspeed_m_s: SPEED_M_S,
      slope_deg: 8 + 8 * wave,
      fuel_kg: world.fuel_kg * (1 - flownM / 1e6),
      throttle: 0.5 + 0.3 * wave,
      thrust_share: 0.5 + 0.3 * wave,
      acceleration_m_s2: 4 + 2 * wave,
    };
  });
  ground.free();
  return frames;
}
