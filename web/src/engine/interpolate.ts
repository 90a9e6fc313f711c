import type { Tick } from "./runner";
import type { Frame } from "./types";
import { mix, unit } from "./vector";

/** The state to show: between the last two steps, with whatever cannot blend from the later. */
export function interpolate({ previous, current, blend }: Tick): Frame {
  if (blend >= 1) return current;
  const between = (from: number, to: number) => from + (to - from) * blend;
  const turned = current.planet_angle_rad - previous.planet_angle_rad;
  return {
    ...current,
    time_s: between(previous.time_s, current.time_s),
    // The angle may wrap between two steps.
    planet_angle_rad:
      previous.planet_angle_rad + Math.atan2(Math.sin(turned), Math.cos(turned)) * blend,
    position_m: mix(previous.position_m, current.position_m, blend),
    velocity_m_s: mix(previous.velocity_m_s, current.velocity_m_s, blend),
    thrust_direction: unit(
      mix(previous.thrust_direction, current.thrust_direction, blend),
      current.thrust_direction,
    ),
    wind_m_s: mix(previous.wind_m_s, current.wind_m_s, blend),
    bodies_m:
      current.bodies_m?.map((to, body) => mix(previous.bodies_m?.[body] ?? to, to, blend)) ?? null,
    height_m: between(previous.height_m, current.height_m),
    altitude_m: between(previous.altitude_m, current.altitude_m),
    descent_rate_m_s: between(previous.descent_rate_m_s, current.descent_rate_m_s),
    ground_speed_m_s: between(previous.ground_speed_m_s, current.ground_speed_m_s),
    thrust_share: between(previous.thrust_share, current.thrust_share),
  };
}
