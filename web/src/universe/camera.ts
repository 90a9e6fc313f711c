import { MathUtils, Quaternion, Vector3 } from "three";
import { easing } from "../side/point";
import { type Atlas, LANDER, type Spot } from "./atlas";
import { Bearings, decades } from "./bearings";
import { LIGHT_YEAR_M } from "./units";
import { type Leg, Voyage } from "./voyage";

export const GALAXY_M = 120_000 * LIGHT_YEAR_M;
export const STARS_M = 45 * LIGHT_YEAR_M;
export const LANDER_M = 11;
const FARTHEST_M = 4 * GALAXY_M;
/** The lander stops it here; it looks at a point this far above its feet. */
const NEAREST_M = 3.5;
const EYE_LEVEL_M = 0.5;

/** What the camera follows, from how far, and how it gets there. Its axes are the galaxy's. */
export class Camera {
  spot: Spot = LANDER;
  /** From far off it looks at this body in place of the one that it follows; null is the barycentre. */
  centre: string | null = null;
  distanceM = GALAXY_M;
  /** From the spot that the atlas was last surveyed from. */
  readonly focusM = new Vector3();
  readonly attitude = new Quaternion();
  readonly bearings = new Bearings();
  private wantedM = GALAXY_M;
  private flight: { from: Spot; voyage: Voyage; elapsedS: number; leg: Leg } | null = null;
  /** What is left of a flight that was broken off, from the new focus and in distances. */
  private readonly slack = new Vector3();

  constructor(private readonly atlas: Atlas) {}

  get isFlying(): boolean {
    return this.flight !== null;
  }

  /** The nearer end of a flight, or else what it follows. */
  get anchor(): Spot {
    return this.flight && !this.flight.leg.isArriving ? this.flight.from : this.spot;
  }

  jumpTo(spot: Spot, distanceM: number): void {
    this.spot = spot;
    this.distanceM = this.wantedM = distanceM;
    this.flight = null;
    this.slack.set(0, 0, 0);
  }

  flyTo(spot: Spot, distanceM: number): void {
    this.breakOff();
    const { atlas, spot: from } = this;
    const gapM = atlas.spotM(from).distanceTo(atlas.spotM(spot));
    const voyage = new Voyage(this.distanceM, distanceM, gapM);
    this.flight = { from, voyage, elapsedS: 0, leg: voyage.at(0) };
    this.spot = spot;
    this.wantedM = distanceM;
  }

  orbit(yawRad: number, pitchRad: number): void {
    if (Number.isFinite(yawRad + pitchRad)) this.bearings.drag(yawRad, pitchRad);
  }

  /** Above 1 moves away. There are twenty powers of ten to cross, so the strides are long. */
  zoom(factor: number): void {
    if (!(factor > 0)) return;
    this.breakOff();
    const stride = 1.2 + 2.4 * decades(this.wantedM / this.nearestM(), 2, 100);
    this.wantedM = Math.min(this.wantedM * factor ** stride, FARTHEST_M);
  }

  /** Moves on, and surveys the atlas from where it then is. */
  update(elapsedS: number): void {
    const { atlas, flight, spot } = this;
    if (flight) {
      flight.elapsedS += elapsedS;
      flight.leg = flight.voyage.at(flight.elapsedS);
      this.distanceM = flight.leg.distanceM;
    } else {
      this.wantedM = Math.max(this.wantedM, this.nearestM());
      this.distanceM *= (this.wantedM / this.distanceM) ** easing(9, elapsedS);
    }
    const { anchor } = this;
    atlas.surveyFrom(anchor);
    const [other, share] = flight
      ? [anchor === spot ? flight.from : spot, flight.leg.share]
      : [spot, 0];
    this.focusM.copy(this.focusOn(anchor)).lerp(this.focusOn(other), share);
    this.focusM.addScaledVector(this.slack.multiplyScalar(1 - easing(4, elapsedS)), this.distanceM);

    const body = atlas.bodyOf(spot);
    if (flight && body !== undefined && this.wantedM < 20 * this.radiusM) {
      const late = Math.min((2 * flight.elapsedS) / flight.voyage.durationS, 1);
      this.bearings.seekDaylight(atlas, body, easing(2 * late, elapsedS));
    }
    const atLander = MathUtils.lerp(anchor.isLander ? 1 : 0, other.isLander ? 1 : 0, share);
    this.attitude.copy(this.bearings.attitude(atlas, this.distanceM, atLander));
    if (flight && flight.elapsedS >= flight.voyage.durationS) this.flight = null;
  }

  /** Of the body that it follows; for a barycentre, of the largest. */
  get radiusM(): number {
    const { atlas } = this;
    const largestM = () => Math.max(...atlas.roster.map(({ radius_m }) => radius_m));
    return atlas.memberOf(this.anchor)?.radius_m ?? largestM();
  }

  private nearestM(): number {
    if (this.spot.isLander && this.atlas.hasLander) return NEAREST_M;
    return Math.max(
      (this.spot.body === null ? 3 : 1.25) * this.radiusM,
      1e-9 * this.atlas.entry.extent_m,
    );
  }

  /** Stays with the nearer end, and glides onto it. */
  private breakOff(): void {
    if (!this.flight) return;
    const { anchor, distanceM } = this;
    const slackM = this.focusM.clone().sub(this.focusOn(anchor));
    this.jumpTo(anchor, distanceM);
    this.slack.copy(slackM).divideScalar(distanceM);
  }

  /** As it backs off, it centres on the planet, then on the system, and then on the galaxy. */
  private focusOn(spot: Spot): Vector3 {
    const { atlas } = this;
    const [focusM, ownM] = [atlas.spotM(spot), atlas.memberOf(spot)?.radius_m ?? 0];
    const drift = (towardsM: Vector3, from: number, to: number, leastM = 1e-9) => {
      const apartM = Math.max(focusM.distanceTo(towardsM), leastM);
      return focusM.lerp(towardsM, decades(this.distanceM / apartM, from, to));
    };
    if (spot.isLander && atlas.system === spot.system) {
      const planetM = atlas.spotM({ ...spot, isLander: false });
      focusM.addScaledVector(focusM.clone().sub(planetM).normalize(), EYE_LEVEL_M);
      drift(planetM, 0.8, 5);
    }
    drift(atlas.spotM({ system: spot.system, body: this.centre }), 1.5, 8, 20 * ownM);
    return drift(atlas.galaxyM(), 1, 4.5);
  }
}
