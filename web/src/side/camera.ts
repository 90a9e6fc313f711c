import { closeShot, type Subject, shotOf, type Window, worldShot } from "./framing";
import { Lens } from "./lens";
import {
  angleOf,
  type Box,
  between,
  clamp,
  easing,
  heightOf,
  lerp,
  minus,
  type Point,
  plus,
  ramp,
  times,
  turned,
  widthOf,
  wrapped,
} from "./point";

export const SIDE_CAMERAS = { auto: "Automatic", close: "Close-up", world: "Whole world" };
export type SideCameraMode = keyof typeof SIDE_CAMERAS;

/** In factors of e a second. No change of subject zooms faster. */
export const FASTEST_ZOOM = 2.5;
const FASTEST_ROLL_RAD_S = 0.9;
/** The craft stays within this share of the way from the window's middle to its edge. */
const KEEP_WITHIN = 0.88;
const NEAREST_M = 4;

/** Follows the wanted shot without a jump, and never loses the craft. */
export class SideCamera {
  mode: SideCameraMode = "auto";
  /** From the window's middle to its nearer edge. */
  reachM = 1;
  private rollRad = 0;
  private centreM: Point = [0, 0];
  /** The first of two stages of easing, so that a zoom starts as gently as it ends. */
  private ledReachM = 1;
  private magnified = 1;
  private last: { craftM: Point; window: Box } | null = null;

  /** The next update goes straight to its shot. */
  reset(): void {
    this.last = null;
    this.magnified = 1;
  }

  /** Above 1 moves away. */
  zoom(factor: number): void {
    if (factor > 0) this.magnified *= factor;
  }

  choose(mode: SideCameraMode): void {
    this.mode = mode;
    this.magnified = 1;
  }

  /** `clear` is the part of `box` that no panel covers. The ground has turned by `spunRad`. */
  update(subject: Subject, box: Box, clear: Box, spunRad: number, elapsedS: number): Lens {
    const { last } = this;
    const { craftM } = subject;
    const ease = (rate: number) => (last ? easing(rate, elapsedS) : 1);
    const edge = (side: keyof Box) => lerp(last?.window[side] ?? 0, clear[side], ease(5));
    const eased = {
      left: edge("left"),
      top: edge("top"),
      right: edge("right"),
      bottom: edge("bottom"),
    };
    const halfPixels = Math.max(Math.min(widthOf(eased), heightOf(eased)) / 2, 1);
    const shape = times(
      [Math.max(widthOf(eased), 2), Math.max(heightOf(eased), 2)],
      0.5 / halfPixels,
    );

    // Close to a world its ground is down. From afar the picture holds still among the stars.
    const nearness = 1 - ramp(this.reachM / subject.worldRadiusM, 0.55, 1.15);
    const tiltRad = wrapped(angleOf(craftM) - Math.PI / 2 - this.rollRad);
    const mostRad = FASTEST_ROLL_RAD_S * elapsedS;
    const rolledRad = last
      ? clamp(tiltRad * ease(3 * nearness), -mostRad, mostRad) +
        // The vertical that the craft carries along is followed at once, or warp would outrun it.
        nearness ** 4 * wrapped(angleOf(craftM) - angleOf(last.craftM)) -
        (1 - nearness) * spunRad
      : tiltRad;
    this.rollRad = wrapped(this.rollRad + rolledRad);

    const shot = this.wanted(subject, { rollRad: this.rollRad, shape });
    const wasM = this.reachM;
    const most = last ? FASTEST_ZOOM * elapsedS : Number.POSITIVE_INFINITY;
    const towards = (fromM: number, toM: number) =>
      fromM * Math.exp(clamp(Math.log(toM / fromM) * ease(6), -most, most));
    this.ledReachM = towards(this.ledReachM, shot.reachM);
    this.reachM = towards(this.reachM, this.ledReachM);

    // A near camera rides with the craft and a far one stays with the world, so neither lags.
    const anchorM = last ? between(craftM, last.craftM, nearness) : craftM;
    const carried = turned(times(minus(this.centreM, anchorM), 1 / wasM), rolledRad * nearness);
    const [x, y] = turned(between(carried, shot.offset, ease(4)), -this.rollRad);
    const [wide, tall] = times(shape, KEEP_WITHIN);
    const offset = turned([clamp(x, -wide, wide), clamp(y, -tall, tall)], this.rollRad);
    this.centreM = plus(craftM, times(offset, this.reachM));

    this.last = { craftM, window: eased };
    const middle: Point = [(eased.left + eased.right) / 2, (eased.top + eased.bottom) / 2];
    return new Lens(this.centreM, middle, halfPixels / this.reachM, this.rollRad, box);
  }

  private wanted(subject: Subject, window: Window) {
    const frame = { auto: shotOf, close: closeShot, world: worldShot }[this.mode];
    const { reachM, offset } = frame(subject, window);
    const farthestM = Math.max(reachM, 50 * subject.worldRadiusM);
    const zoomedM = clamp(reachM * this.magnified, NEAREST_M, farthestM);
    this.magnified = zoomedM / reachM;
    // Out from the shot's middle, but in towards the craft.
    return { reachM: zoomedM, offset: times(offset, Math.min(this.magnified, 1 / this.magnified)) };
  }
}
