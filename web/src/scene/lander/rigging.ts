import { MathUtils, Vector3 } from "three";
import type { Frame, ParachuteState } from "../../engine/types";
import { TOP_M } from "./model";
import type { Pose } from "./pose";

export const CANOPY_RADIUS_M = 3.7;
export const CORDS_M = 7.2;
const INFLATING_S = 1.3;
const FALLING_S = 4;
/** How long a lost canopy stays in sight. */
const LEAVING_S = 6;
/** A longer tick is a jump in a replay, or a high time warp. */
const JUMP_S = 1;

const { smoothstep } = MathUtils;
const wanted = new Vector3();
const sideways = new Vector3();

/** How the parachute hangs. It only follows the physics, and never acts on it. */
export class Rigging {
  /** Planet-fixed: where the cords meet, and the way from there to the canopy. */
  readonly rootM = new Vector3();
  readonly direction = new Vector3();
  /** Each is from 0 to 1. */
  paidOut = 0;
  full = 0;
  torn = 0;
  fallen = 0;
  shown = false;
  private state: ParachuteState = "none";
  private wasOut = false;
  private sinceS = 0;
  private readonly downwind = new Vector3();

  /** How much of the picture it needs. */
  get presence(): number {
    const leaving = this.torn > 0 && this.sinceS > 1.5;
    return this.shown && !leaving ? 1 - 0.92 * this.fallen : 0;
  }

  follow(frame: Frame, pose: Pose): void {
    const jumped = pose.tickS < 0 || pose.tickS > JUMP_S;
    const changed = frame.parachute !== this.state;
    // One that opens too fast is lost in the same step, and has yet to come out.
    if (changed) this.wasOut = this.state === "open";
    this.state = frame.parachute;
    this.sinceS = jumped ? LEAVING_S : changed ? 0 : this.sinceS + pose.tickS;
    const lost = this.state === "lost";
    this.shown = this.state === "open" || (lost && this.sinceS < LEAVING_S);
    if (!this.shown) return;

    const { direction, sinceS } = this;
    this.paidOut = lost && this.wasOut ? 1 : 0.05 + 0.95 * smoothstep(sinceS, -0.2, 0.5);
    this.torn = lost ? Math.min(0.05 + 2.5 * sinceS, 1) : 0;
    this.full = lost ? 1 - 0.55 * this.torn : smoothstep(sinceS, 0.3, INFLATING_S);
    const down = pose.landed || pose.crashed;
    this.fallen = down && !lost ? smoothstep(pose.afterS, 0.2, FALLING_S) : 0;
    this.full *= 1 - 0.5 * this.fallen;

    // It trails behind, and in still air it stands above, with a slow swing.
    wanted.copy(pose.airVelocity).negate().addScaledVector(pose.up, 4).normalize();
    sideways.set(Math.sin(1.1 * pose.clockS), 0, Math.cos(0.8 * pose.clockS));
    wanted.addScaledVector(sideways.applyQuaternion(pose.attitude), 0.05).normalize();
    if (down) {
      this.downwind.fromArray(frame.wind_m_s);
      this.downwind.add(sideways.set(0.1, 0, 0).applyQuaternion(pose.attitude));
      this.downwind.projectOnPlane(pose.groundNormal).normalize();
      direction.copy(wanted).lerp(this.downwind, this.fallen).normalize();
    } else if (jumped || (changed && !this.wasOut) || direction.lengthSq() === 0)
      direction.copy(wanted);
    else direction.lerp(wanted, 1 - Math.exp(-3 * pose.tickS)).normalize();

    pose.along(pose.crashed ? 0.5 : TOP_M, this.rootM);
    if (lost) this.rootM.addScaledVector(direction, sinceS * (1 + 9 * sinceS ** 2));
  }
}
