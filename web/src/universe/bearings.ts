import { MathUtils, Matrix4, Quaternion, Vector3 } from "three";
import { eastOf } from "../scene/sky/sun";
import { wrapped } from "../side/point";
import { type Atlas, LANDER } from "./atlas";
import { LIGHT_YEAR_M } from "./units";

const { clamp, lerp } = MathUtils;
const STEEPEST_RAD = 1.55;
/** Seen from this far round from the Sun, a body shows both its day and its night. */
const PHASE_RAD = 0.8;
const X = new Vector3(1, 0, 0);
const Z = new Vector3(0, 0, 1);

/** 0 up to `from` and 1 from `to` on, rising smoothly with the logarithm. */
export function decades(value: number, from: number, to: number): number {
  return MathUtils.smoothstep(Math.log(value), Math.log(from), Math.log(to));
}

/** A way of looking at a plane whose normal is z. */
class Bearing {
  /** How much it counted in the last attitude. */
  weight = 0;
  private tiltRad = 0;
  private baseRad = 0;

  constructor(
    public yawRad: number,
    private readonly lowestRad: number,
  ) {}

  drag(yawRad: number, pitchRad: number): void {
    this.yawRad -= this.weight * yawRad;
    const [least, most] = [this.lowestRad - this.baseRad, STEEPEST_RAD - this.baseRad];
    this.tiltRad = clamp(this.tiltRad + this.weight * pitchRad, least, most);
  }

  /** The camera is towards the yaw from x, and by default `baseRad` above the plane. */
  attitude(baseRad: number): Quaternion {
    this.baseRad = baseRad;
    const pitchRad = clamp(baseRad + this.tiltRad, this.lowestRad, STEEPEST_RAD);
    const yaw = new Quaternion().setFromAxisAngle(Z, this.yawRad + Math.PI / 2);
    return yaw.multiply(new Quaternion().setFromAxisAngle(X, Math.PI / 2 - pitchRad));
  }
}

/** Which way is up: the galaxy's north, then a system's, and at last the lander's. */
export class Bearings {
  private readonly galaxy = new Bearing(Math.PI + 0.25, -STEEPEST_RAD);
  private readonly system = new Bearing(0, -STEEPEST_RAD);
  private readonly ground = new Bearing(-1.15, 0.03);

  drag(yawRad: number, pitchRad: number): void {
    for (const bearing of [this.galaxy, this.system, this.ground]) bearing.drag(yawRad, pitchRad);
  }

  /** Goes this share of the way round to a body's day side. */
  seekDaylight(atlas: Atlas, body: number, share: number): void {
    const sunward = atlas.sunward(body)?.applyQuaternion(atlas.planeTurn().invert());
    if (!sunward) return;
    const offRad = wrapped(this.system.yawRad - Math.atan2(sunward.y, sunward.x));
    this.system.yawRad += share * ((offRad < 0 ? -PHASE_RAD : PHASE_RAD) - offRad);
  }

  /** From the camera's axes to the galaxy's. `atLander` is how far that is what it follows. */
  attitude(atlas: Atlas, distanceM: number, atLander: number): Quaternion {
    const { galaxy, system, ground } = this;
    const [extentM, { radius_m: marsM }] = [atlas.entry.extent_m, atlas.landing.world];
    const inSystem = 1 - decades(distanceM, 8 * extentM, Math.max(2e16, 80 * extentM));
    const mars = atlas.hasLander ? atlas.bodyOf(LANDER) : undefined;
    ground.weight =
      mars === undefined ? 0 : atLander * (1 - decades(distanceM, 3 * marsM, 150 * marsM));
    system.weight = inSystem * (1 - ground.weight);
    galaxy.weight = 1 - inSystem;

    const above = decades(distanceM, 300 * LIGHT_YEAR_M, 80_000 * LIGHT_YEAR_M);
    const attitude = galaxy.attitude(lerp(0.16, 0.85, above));
    const wide = decades(distanceM, 1e-4 * extentM, 0.1 * extentM);
    attitude.slerp(atlas.planeTurn().multiply(system.attitude(lerp(0.3, 0.55, wide))), inSystem);
    if (mars === undefined) return attitude;

    const up = new Vector3(...atlas.landing.frame.position_m).normalize();
    const east = eastOf(up, new Vector3());
    const level = new Matrix4().makeBasis(east, new Vector3().crossVectors(up, east), up);
    const local = atlas.bodyTurn(mars).multiply(new Quaternion().setFromRotationMatrix(level));
    const pitchRad =
      0.17 + 0.25 * decades(distanceM, 30, 3e4) + 0.9 * decades(distanceM, 1e5, 2 * marsM);
    return attitude.slerp(local.multiply(ground.attitude(pitchRad)), ground.weight);
  }
}
