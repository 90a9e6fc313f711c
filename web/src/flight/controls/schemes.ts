import { recall, remember } from "../../design/memory";

/** The ways to work the throttle in the side view. */
export const SCHEMES = { wheel: "Wheel", digits: "1 to 9", keys: "A and Z", buttons: "Buttons" };
export type Scheme = keyof typeof SCHEMES;

/** What each of the two buttons asks for, in local weights. Together they add up. */
export const BUTTON_GRAVITIES = { strong: 1.1, gentle: 0.5 };

/** A mouse's notch is about 100 pixels, and a trackpad gives less at a time. */
const PERCENT_A_PIXEL = 0.05;
const MOST_PERCENT_A_TURN = 20;

export function wheelPercent(downPixels: number): number {
  return Math.min(
    Math.max(-downPixels * PERCENT_A_PIXEL, -MOST_PERCENT_A_TURN),
    MOST_PERCENT_A_TURN,
  );
}

/** 0 cuts the engine, and 9 is full. */
export const digitPercent = (digit: number): number => Math.round((100 * digit) / 9);

export function recallScheme(): Scheme {
  return (Object.keys(SCHEMES) as Scheme[]).find((each) => each === recall("scheme")) ?? "wheel";
}

export function rememberScheme(scheme: Scheme): void {
  remember("scheme", scheme);
}
