import { MathUtils, type Matrix4, Quaternion, Vector3, type Vector4 } from "three";
import type { Frame, World } from "../../engine/types";

/** The model's middle is this far above its feet. */
export const MIDDLE_M = 1.5;
const SETTLING_S = 0.7;

const ONE = new Vector3(1, 1, 1);
const was = new Vector3();
const swing = new Quaternion();
const offset = new Vector3();

/** Where the lander is and how it is turned, planet-fixed, and the time that effects go by. */
export class Pose {
  /** The middle of the four feet, which is the model's origin. */
  readonly feetM = new Vector3();
  readonly groundM = new Vector3();
  readonly groundNormal = new Vector3();
  /** The local vertical. */
  readonly up = new Vector3();
  /** The lander's own up. */
  readonly axis = new Vector3();
  readonly attitude = new Quaternion();
  /** Through the air. */
  readonly airVelocity = new Vector3();
  /** Of the feet. */
  heightM = 0;
  /** Real time since the flight ended. */
  afterS = 0;
  /** Flight time, which then runs on in real time. So effects pause and rewind with the flight. */
  clockS = 0;
  /** How far that clock moved since the last frame; negative after a rewind. */
  tickS = 0;
  crashed = false;
  landed = false;
  /** The share of full thrust that shows. */
  thrust = 0;

  reset(): void {
    this.attitude.identity();
    this.afterS = 0;
    this.clockS = Number.POSITIVE_INFINITY;
  }

  follow(world: World, frame: Frame, elapsedS: number): void {
    const { up, axis, feetM } = this;
    this.crashed = frame.outcome?.outcome === "crashed";
    this.landed = frame.outcome?.outcome === "landed";
    this.afterS = frame.outcome ? this.afterS + elapsedS : 0;
    this.tickS = frame.time_s + this.afterS - this.clockS;
    this.clockS = frame.time_s + this.afterS;
    const running = this.crashed ? 0 : Math.max(1 - this.afterS / 0.4, 0);
    this.thrust = MathUtils.clamp(frame.thrust_share, 0, 1.2) * running;

    up.copy(feetM.fromArray(frame.position_m)).normalize();
    this.groundNormal.fromArray(frame.ground_normal);
    this.groundM.copy(feetM).addScaledVector(up, -frame.height_m);
    const settled = this.landed ? MathUtils.smoothstep(this.afterS, 0, SETTLING_S) : 0;
    axis.fromArray(frame.thrust_direction).lerp(this.groundNormal, settled).normalize();
    // The least turn from the last frame, so that it never spins about its axis.
    was.set(0, 1, 0).applyQuaternion(this.attitude);
    this.attitude.premultiply(swing.setFromUnitVectors(was, axis)).normalize();

    // The last step may end underground.
    const down = this.landed || this.crashed;
    this.heightM = down ? 0 : Math.max(frame.height_m - world.touchdown.height_m, 0);
    const armM = down ? 0 : Math.min(world.touchdown.height_m, MIDDLE_M);
    feetM.copy(this.groundM).addScaledVector(up, this.heightM + armM);
    feetM.addScaledVector(axis, -armM);
    this.airVelocity.fromArray(frame.velocity_m_s).sub(offset.fromArray(frame.wind_m_s));
  }

  /** The point that is `metres` up the lander's axis from its feet. */
  along(metres: number, out: Vector3): Vector3 {
    return out.copy(this.feetM).addScaledVector(this.axis, metres);
  }

  /** The plane of the ground below, relative to the camera. */
  floor(eyeM: Vector3, out: Vector4): void {
    const { x, y, z } = this.groundNormal;
    out.set(x, y, z, offset.subVectors(eyeM, this.groundM).dot(this.groundNormal));
  }

  /** The model's axes at that point, relative to the camera. */
  place(metres: number, eyeM: Vector3, out: Matrix4): Matrix4 {
    return out.compose(this.along(metres, offset).sub(eyeM), this.attitude, ONE);
  }
}
