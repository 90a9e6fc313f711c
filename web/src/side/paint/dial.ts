import { type Cue, countdown, SOON_S } from "../../aids/cue";
import { AID_COLOURS } from "../../aids/palette";
import type { Frame } from "../../engine/types";
import { angleOf, clamp, gap, minus, type Point, plus, polar } from "../point";
import type { Labels } from "./labels";
import { INK, type Pen, polygon, stroke, strokeEdged } from "./pen";

/** What the controls are set to, which in a pause is ahead of the frame. */
export interface Settings {
  /** From 0 to 1. */
  throttle: number;
  burn: number;
  /** The pointer, while it steers. */
  aim: Point | null;
}

/** The throttle's arc rises on the craft's right, and the countdown's on its left. */
const HALF_ARC_RAD = 0.85;

function callOf(cue: Cue, frame: Frame): [words: string, colour: string] {
  if ("reason" in cue) return [cue.call === "needs_more" ? "More throttle" : "Too late", INK.bad];
  if (cue.call === "wait") return [`Burn in ${countdown(cue.inS)}`, AID_COLOURS.last_burn];
  return frame.throttle > cue.throttle - 0.01 ? ["Keep burning", INK.good] : ["Burn now", INK.bad];
}

/** The throttle and the burn's countdown, round the craft, where the eyes are. */
export function paintDial(
  pen: Pen,
  labels: Labels,
  middle: Point,
  radius: number,
  frame: Frame,
  cue: Cue | null,
  { throttle, burn, aim }: Settings,
): void {
  const angleAt = (share: number) => HALF_ARC_RAD * (1 - 2 * clamp(share, 0, 1));
  const arc = (share: number, onLeft: boolean) => {
    const [from, to] = [0, share].map((each) => (onLeft ? Math.PI - angleAt(each) : angleAt(each)));
    pen.beginPath();
    pen.arc(...middle, radius, from ?? 0, to ?? 0, !onLeft);
  };
  const tick = (share: number, colour: string, inner: number, outer: number) => {
    polygon(
      pen,
      [inner, outer].map((out) => plus(middle, polar(radius + out, angleAt(share)))),
    );
    strokeEdged(pen, colour, 1.6);
  };
  if (aim && gap(aim, middle) > radius + 20) {
    const wayRad = angleOf(minus(aim, middle));
    polygon(pen, [plus(middle, polar(radius + 8, wayRad)), minus(aim, polar(10, wayRad))]);
    stroke(pen, "rgb(244 241 236 / 0.3)", 1, [2, 6]);
  }
  arc(1, false);
  strokeEdged(pen, "rgb(244 241 236 / 0.28)", 3);
  arc(throttle, false);
  if (throttle > 0) stroke(pen, INK.accent, 4);
  if (frame.hover_throttle <= 1) tick(frame.hover_throttle, INK.cool, -7, -3);
  if (!frame.autopilot) tick(burn, AID_COLOURS.last_burn, 3, 7);
  labels.keepClear(middle, radius - 2);
  const percent = `${Math.round(100 * throttle)}%`;
  labels.put(percent, throttle > 0 ? INK.accent : INK.soft, middle, [1, 0], radius + 9, 12);

  if (!cue || frame.autopilot) return;
  const [words, colour] = callOf(cue, frame);
  arc(1, true);
  strokeEdged(pen, "rgb(244 241 236 / 0.28)", 3);
  arc("inS" in cue ? cue.inS / SOON_S : 0, true);
  stroke(pen, colour, 4);
  labels.put(words, colour, middle, [-1, 0], radius + 9, 13);
}
