import { cueOf } from "../aids/cue";
import type { Aids, Frame, World } from "../engine/types";
import type { Scheme } from "../flight/controls/schemes";
import type { Advice, Level } from "../flight/hud/advice";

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
  if (frame.fuel_kg <= 0 && !world.unlimited_fuel) return tip("bad", "Out of fuel");
  const isRetro = frame.hold === "retrograde";
  const burn = BURN[scheme];
  if (!aids.coast?.impact) {
    return isRetro
      ? tip(
          "plain",
          `Hold ${burn} until your path meets level ground`,
          "Burn until your path meets level ground",
        )
      : tip(
          "plain",
          "To leave orbit, point backwards with the mouse, or press {S}",
          "To leave orbit, tap Retro to point backwards",
        );
  }
  const cue = cueOf(aids, frame, world);
  if (cue?.call === "needs_more")
    return tip("bad", `Too fast. ${MORE[scheme]}`, "Too fast. More throttle");
  if (cue?.call === "too_late")
    return tip("bad", "Too fast. {B} goes back in time", "Too fast. Full throttle");
  if (cue?.call === "burn")
    return tip("bad", `Hold ${burn} until you are slow`, "Burn until you are slow");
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
  return frame.height_m < 20
    ? tip("good", "Nearly there. Touch down with both speeds green")
    : null;
}
