import type { Frame, Input, Vector } from "../../engine/types";
import { dot, unit } from "../../engine/vector";

// Every input goes on the tape, and the tape into links, so they are short, few and spaced.
const GRAINS = 200;
/** An error of so many degrees is put right after so many seconds: large ones soon, small ones late. */
const DUE = [
  [20, 0],
  [3, 0.08],
  [0.8, 0.4],
] as const;
/** With the engine off, a degree or two changes nothing. */
const COASTING_SLACK_DEG = 3;

/** Turns a direction that changes every frame into a few `point` inputs. */
export class Helm {
  private sent: Vector | null = null;
  private sinceS = 0;

  constructor(private readonly send: (input: Input) => void) {}

  /** Something else has turned the craft, so the next direction must be sent. */
  forget(): void {
    this.sent = null;
  }

  /** `fixed` is a planet-fixed direction. */
  point(fixed: Vector, frame: Frame, elapsedS: number): void {
    const [x, y, z] = unit(fixed, frame.thrust_direction);
    const [sin, cos] = [Math.sin(frame.planet_angle_rad), Math.cos(frame.planet_angle_rad)];
    const inertial: Vector = [x * cos - y * sin, x * sin + y * cos, z];
    this.sinceS += elapsedS;
    const offDeg =
      (Math.acos(Math.min(this.sent ? dot(this.sent, inertial) : -0.99, 1)) * 180) / Math.PI;
    if (frame.throttle === 0 && offDeg < COASTING_SLACK_DEG) return;
    if (DUE.every(([degrees, afterS]) => offDeg < degrees || this.sinceS < afterS)) return;
    this.sent = inertial;
    this.sinceS = 0;
    const whole = (value: number) => Math.round(value * GRAINS) + 0;
    this.send({ point: [whole(inertial[0]), whole(inertial[1]), whole(inertial[2])] });
  }
}
