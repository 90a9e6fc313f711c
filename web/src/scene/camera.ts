import { MathUtils, Matrix4, Quaternion, Vector3 } from "three";
import { eastOf } from "./sky/sun";
import { bestVista, type Planet } from "./vista";

export type CameraMode = "chase" | "free" | "top";

/** What the camera follows. Vectors are planet-fixed. */
export interface Subject {
  middleM: Vector3;
  velocity: Vector3;
  heightM: number;
  /** From the middle to the canopy, and how much of the picture that needs, from 0 to 1. */
  canopyM: Vector3;
  canopy: number;
  crashed: boolean;
}

const NEAREST_M = 5;
const CHASE_M = 13;
const TOP_M = 42;
const CLEARANCE_M = 0.9;
/** Slower than this, the chase camera holds its heading, so that steering stays predictable. */
const FOLLOW_M_S = 45;
/** It follows a little from one side, which shows the exhaust but keeps the path in view. */
const QUARTER_RAD = 0.35;
const DISTANT_RAD = 0.9;

const { clamp, lerp, smoothstep } = MathUtils;
const up = new Vector3();
const vector = new Vector3();
const target = new Vector3();
const back = new Vector3();
const right = new Vector3();
const basis = new Matrix4();

/** The camera's place and attitude, in double precision. */
export class CameraRig {
  mode: CameraMode = "chase";
  readonly eyeM = new Vector3();
  readonly attitude = new Quaternion();
  readonly gaze = new Vector3();
  headingRad = 0;
  /** To the subject, and down to the ground. */
  distanceM = CHASE_M;
  heightM = 0;

  /** Level, and carried along from frame to frame, so that the poles are nowhere special. */
  private readonly forward = new Vector3();
  /** What the user has added: a turn still to be made, one made, a tilt and a magnification. */
  private turnRad = 0;
  private asideRad = QUARTER_RAD;
  private tiltRad = 0;
  private zoomed = 1;
  private mostZoom = 1e7;
  /** These ease towards what the mode wants. */
  private readonly eased = { pitchRad: 0, distanceM: 0, zoomed: 1, canopy: 0, overhead: 0 };
  private readonly canopyM = new Vector3();
  private fresh = true;

  /** The next update jumps to the new flight, keeping only the user's zoom. */
  reset(): void {
    this.fresh = true;
    this.turnRad = this.tiltRad = 0;
    this.asideRad = QUARTER_RAD;
  }

  orbit(yawRad: number, pitchRad: number): void {
    if (!Number.isFinite(yawRad + pitchRad)) return;
    this.turnRad += yawRad;
    if (this.mode === "top") return;
    const { pitchRad: now } = this.eased;
    this.tiltRad = clamp(this.tiltRad + pitchRad, -1.2 - now, Math.PI / 2 - now);
  }

  zoom(factor: number): void {
    if (!(factor > 0)) return;
    // Bigger strides far out, or the planet would be a hundred turns of the wheel away.
    const stride = 1 + 2 * smoothstep(Math.log(this.zoomed), 1, 5);
    this.zoomed = clamp(this.zoomed * factor ** stride, NEAREST_M / CHASE_M, this.mostZoom);
  }

  /** `fovRad` is from top to bottom. `sun` chooses the first heading. */
  update(subject: Subject, planet: Planet, sun: Vector3, fovRad: number, elapsedS: number): void {
    const { eased } = this;
    const ease = (rate: number) => (this.fresh ? 1 : 1 - Math.exp(-rate * elapsedS));
    up.copy(subject.middleM).normalize();
    this.steer(subject, planet, sun, elapsedS);

    this.mostZoom = (5.5 * planet.radiusM) / CHASE_M;
    this.zoomed = Math.min(this.zoomed, this.mostZoom);
    eased.zoomed *= (this.zoomed / eased.zoomed) ** ease(10);
    eased.canopy = lerp(eased.canopy, this.mode === "chase" ? subject.canopy : 0, ease(2.2));
    eased.overhead = lerp(eased.overhead, this.mode === "top" ? 1 : 0, ease(6));
    const framedM = this.mode === "top" ? TOP_M : subject.crashed ? 2 * CHASE_M : CHASE_M;
    eased.distanceM = lerp(eased.distanceM, framedM, ease(5));
    this.distanceM = Math.min(
      eased.distanceM * (1 + 0.95 * eased.canopy) * eased.zoomed,
      5.5 * planet.radiusM,
    );

    // The horizon stays in the upper part of the picture, however far below level it is. In the
    // last stretch the camera looks further down, to show where the feet will touch.
    const dipRad = Math.acos(planet.radiusM / (planet.radiusM + Math.max(subject.heightM, 0)));
    const closing = smoothstep(subject.heightM, 0, 14) * (1 - smoothstep(subject.heightM, 40, 500));
    const chaseRad = dipRad + fovRad * (0.17 + 0.1 * smoothstep(dipRad, 0, 0.1) + 0.2 * closing);
    if (this.mode === "chase" || this.fresh) {
      // Short of straight down, or from a high orbit the lander would hide the planet.
      const steepestRad = Math.PI / 2 - 0.3 * fovRad;
      eased.pitchRad = lerp(eased.pitchRad, Math.min(chaseRad, steepestRad), ease(2.5));
    }
    // Backed well off, it looks down on the path and the planet, though not so steeply that an
    // orbit would be edge on.
    const backedOff =
      smoothstep(this.distanceM / Math.max(subject.heightM, 1), 0.1, 0.7) *
      smoothstep(Math.log(eased.zoomed), 1, 2.5) *
      smoothstep(subject.heightM, 10, 200);
    const distant = smoothstep(Math.log(this.distanceM / planet.radiusM), -3.5, 0.6);
    const baseRad = lerp(
      eased.pitchRad,
      Math.max(eased.pitchRad, DISTANT_RAD),
      Math.max(backedOff, distant),
    );
    const pitchRad = lerp(
      Math.min(baseRad + this.tiltRad, Math.PI / 2),
      Math.PI / 2,
      eased.overhead,
    );

    if (subject.canopy > 0) this.canopyM.lerp(subject.canopyM, ease(3));
    target.copy(subject.middleM).addScaledVector(this.canopyM, 0.5 * eased.canopy);
    this.aim(pitchRad, planet);
    this.fresh = false;
  }

  private steer(subject: Subject, planet: Planet, sun: Vector3, elapsedS: number): void {
    const { forward } = this;
    const track = vector.copy(subject.velocity).projectOnPlane(up);
    const speed = track.length();
    if (this.fresh && speed > FOLLOW_M_S) forward.copy(track).applyAxisAngle(up, -QUARTER_RAD);
    else if (this.fresh) forward.copy(bestVista(subject.middleM, sun, planet));
    if (forward.projectOnPlane(up).lengthSq() < 1e-12) eastOf(up, forward);
    forward.normalize().applyAxisAngle(up, -this.turnRad);
    this.asideRad += this.turnRad;
    this.turnRad = 0;

    if (speed > FOLLOW_M_S && this.mode === "chase") {
      const offRad = Math.atan2(right.crossVectors(forward, track).dot(up), forward.dot(track));
      const wrongRad = MathUtils.euclideanModulo(offRad - this.asideRad + Math.PI, 2 * Math.PI);
      const rate = 0.8 * smoothstep(speed, FOLLOW_M_S, 3 * FOLLOW_M_S);
      forward.applyAxisAngle(up, (wrongRad - Math.PI) * (1 - Math.exp(-rate * elapsedS)));
    }
    const east = eastOf(up, right);
    const bearing = Math.atan2(forward.dot(east), forward.dot(vector.crossVectors(up, east)));
    this.headingRad = MathUtils.euclideanModulo(bearing, 2 * Math.PI);
  }

  private aim(pitchRad: number, planet: Planet): void {
    const { eyeM, forward } = this;
    back.copy(up).multiplyScalar(Math.sin(pitchRad)).addScaledVector(forward, -Math.cos(pitchRad));
    eyeM.copy(target).addScaledVector(back, this.distanceM);
    // Over the ground halfway to the subject, so that no hill hides it; then over the ground here.
    vector.lerpVectors(target, eyeM, 0.5);
    const hiddenM = planet.groundRadiusM(vector) + 0.3 - vector.length();
    if (hiddenM > 0) eyeM.addScaledVector(up, 2 * hiddenM);
    const groundM = planet.groundRadiusM(eyeM);
    // Distant ground is drawn more coarsely, so may stand a little higher than it is.
    eyeM.setLength(Math.max(eyeM.length(), groundM + CLEARANCE_M + 0.01 * this.distanceM));
    this.heightM = eyeM.length() - groundM;

    back.subVectors(eyeM, target).normalize();
    right.crossVectors(forward, up).projectOnPlane(back).normalize();
    basis.makeBasis(right, vector.crossVectors(back, right), back);
    this.attitude.setFromRotationMatrix(basis);
    this.gaze.copy(back).negate();
  }
}
