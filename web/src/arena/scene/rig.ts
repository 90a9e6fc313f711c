import { clamp } from "../../canvas/viewport";
import { between, moved, RAD_A_DEG, wrapped } from "../bearings";
import type { Place } from "../protocol";
import type { Pose } from "../world/playout";

const DISTANCES_M = [14, 26_000] as const;
const CLEARANCE_M = 3;
const SIGHT_SHARES = [0.25, 0.5, 0.75, 1];

/** A camera that circles a point. */
export class Rig {
  focus: Place = [0, 0, 0];
  /** The way that it looks, from `baseDeg`. */
  turnDeg = 0;
  downDeg = 14;
  distanceM = 30;
  private baseDeg = 0;
  private followed: number | null = null;

  /** `liftDeg` is how far above the focus it looks, to leave room for the horizon. */
  constructor(readonly liftDeg = 0) {}

  get headingDeg(): number {
    return this.baseDeg + this.turnDeg;
  }

  frame(turnDeg: number, downDeg: number, distanceM: number): void {
    [this.turnDeg, this.downDeg, this.distanceM] = [turnDeg, downDeg, distanceM];
  }

  orbit(yawRad: number, pitchRad: number): void {
    this.turnDeg += yawRad / RAD_A_DEG;
    this.downDeg = clamp(this.downDeg + pitchRad / RAD_A_DEG, -10, 88);
  }

  zoom(factor: number): void {
    this.distanceM = clamp(this.distanceM * factor, ...DISTANCES_M);
  }

  /** Swings in behind the craft as it turns. */
  follow({ craft, at, headingDeg }: Pose, elapsedS: number): void {
    const share = craft === this.followed ? 1 - Math.exp(-3 * elapsedS) : 1;
    this.baseDeg += share * wrapped(headingDeg - this.baseDeg);
    [this.focus, this.followed] = [at, craft];
  }

  lookAt(place: Place): void {
    [this.focus, this.followed] = [place, null];
  }

  /** Raised as far as it takes to see the focus over the ground. */
  eye(surfaceM: (x: number, y: number) => number): Place {
    const { focus, distanceM } = this;
    const down = this.downDeg * RAD_A_DEG;
    const foot = moved(focus, this.headingDeg, -distanceM * Math.cos(down));
    const needsM = SIGHT_SHARES.map((share) => {
      const [x, y] = between(focus, foot, share);
      return (surfaceM(x, y) - focus[2]) / share + CLEARANCE_M;
    });
    return [foot[0], foot[1], focus[2] + Math.max(distanceM * Math.sin(down), ...needsM)];
  }
}
