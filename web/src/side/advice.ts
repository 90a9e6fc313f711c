import { cueOf } from "../aids/cue";
import type { Aids, Frame, World } from "../engine/types";
import type { Scheme } from "../flight/controls/schemes";
import { ADVICE, type Advice, type Level } from "../flight/hud/advice";
import { isStanding } from "../flight/standing";

const BURN: Record<Scheme, string> = {
  wheel: "{Space}",
  digits: "{Space}",
  keys: "{Space}",
  buttons: "both buttons",
};
const MORE: Record<Scheme, string> = {
  wheel: "Roll the wheel up",
  digits: "Press {9}",
  keys: "Hold {A}",
  buttons: "Press {Z} for full throttle",
};

const tip = (level: Level, keys: string, touch = keys): Advice => ({ level, keys, touch });

/** The next step from orbit to the ground, by the aids. */
export function adviseFromSide(
  frame: Frame,
  world: World,
  aids: Aids,
  scheme: Scheme,
): Advice | null {
  if (frame.outcome || frame.autopilot || aids.pending) return null;
  if (frame.fuel_kg <= 0 && !world.unlimited_fuel) return ADVICE.empty;
  if (isStanding(frame, world)) return ADVICE.liftOff;
  const isRetro = frame.hold === "retrograde";
  const burn = BURN[scheme];
  if (!aids.coast?.impact) {
    if (aids.conic.apoapsis_m === null && frame.descent_rate_m_s < 0 && !isRetro) {
      return tip(
        "warn",
        "You are escaping. Press {S} and burn to turn back",
        "You are escaping. Tap Retro and burn",
      );
    }
    if (!isRetro)
      return tip(
        "plain",
        "To leave orbit, point backwards with the mouse, or press {S}",
        "To leave orbit, tap Retro to point backwards",
      );
    return world.outline
      ? tip(
          "plain",
          `Tap ${burn} to bring your path down, clear of red slopes`,
          "Burn briefly. Red slopes are too steep",
        )
      : tip(
          "plain",
          `Hold ${burn} until your path meets the ground`,
          "Burn until your path meets the ground",
        );
  }
  const cue = cueOf(aids, frame, world);
  if (cue?.call === "needs_more")
    return tip("bad", `Too fast. ${MORE[scheme]}`, "Too fast. More throttle");
  if (cue?.call === "too_late")
    return tip("bad", "Too fast. {B} goes back in time", "Too fast. Full throttle");
  if (cue?.call === "burn")
    return tip("bad", `Hold ${burn} until you are slow`, "Burn until you are slow");
  const canOpen =
    frame.parachute === "stowed" && frame.parachute_safe && frame.density_kg_m3 > 1e-3;
  if (cue && canOpen && frame.descent_rate_m_s > 0 && frame.height_m > 300) return ADVICE.parachute;
  if (cue && !isRetro)
    return tip(
      "plain",
      "Press {S} to hold retrograde for the last burn",
      "Tap Retro for the last burn",
    );
  if (frame.descent_rate_m_s < -1 && frame.throttle > 0)
    return tip("warn", "You are climbing. Ease off");
  if (cue)
    return tip(
      "plain",
      `Let it fall. Hold ${burn} as the countdown ends`,
      "Let it fall. Burn as the countdown ends",
    );
  return frame.height_m < 20 ? ADVICE.settling : null;
}
