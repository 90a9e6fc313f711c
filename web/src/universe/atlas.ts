import { Matrix4, Quaternion, Vector3 } from "three";
import { Chart } from "../engine/generated/engine";
import type { Landing } from "./engine/host";
import type { Member, Snapshot, SystemEntry } from "./engine/types";

/** What the camera can follow: a system's barycentre, one of its bodies, or the lander on that. */
export interface Spot {
  system: number;
  body: string | null;
  isLander?: boolean;
}

export const HOME = 0;
export const LANDER: Spot = { system: HOME, body: "Mars", isLander: true };
const Z = new Vector3(0, 0, 1);
/** A body whose radius has changed by more than this share is no longer the one that was mapped. */
const SAME_SIZE = 0.02;

export const isSame = (a: Spot, b: Spot): boolean =>
  a.system === b.system && a.body === b.body && !a.isLander === !b.isLander;

/** Where everything is from one spot, in the galaxy's axes. The engine's frames work that out. */
export class Atlas {
  readonly chart = new Chart();
  systems: readonly SystemEntry[] = [];
  roster: readonly Member[] = [];
  /** The system whose bodies are known. */
  system = HOME;
  /** Whether there was a Mars at home to stand on, when that was last looked at. */
  homeHasLander = false;
  private places: Float64Array = new Float64Array();
  private numbers = new Map<string, number>();
  private entered = "";

  constructor(readonly landing: Landing) {}

  get entry(): SystemEntry {
    const entry = this.systems[this.system];
    if (!entry) throw new Error("No system has been opened.");
    return entry;
  }

  get hasLander(): boolean {
    return this.system === HOME && this.mapped("Mars", this.landing.world.radius_m) !== undefined;
  }

  take(snapshot: Snapshot): void {
    this.system = snapshot.system;
    if (snapshot.roster) {
      this.roster = snapshot.roster;
      const names = this.roster.map(({ name }) => name);
      const key = JSON.stringify([this.system, names]);
      if (key !== this.entered) {
        this.numbers = new Map(names.map((name, body) => [name.toLowerCase(), body]));
        this.chart.enter(this.system, names, Float64Array.from(this.landing.frame.position_m));
      }
      this.entered = key;
    }
    if (this.system === HOME) this.homeHasLander = this.hasLander;
    this.chart.place(snapshot.time_s, snapshot.systemsM, snapshot.bodiesM);
  }

  find(name: string | null): number | undefined {
    return name === null ? undefined : this.numbers.get(name.toLowerCase());
  }

  /** The body of that name, if it still has about that size. */
  mapped(name: string, radiusM: number): number | undefined {
    const body = this.find(name);
    const share = (this.roster[body ?? -1]?.radius_m ?? 0) / radiusM;
    return Math.abs(share - 1) < SAME_SIZE ? body : undefined;
  }

  bodyOf(spot: Spot): number | undefined {
    return spot.system === this.system ? this.find(spot.body) : undefined;
  }

  memberOf(spot: Spot): Member | undefined {
    return this.roster[this.bodyOf(spot) ?? -1];
  }

  /** From now on, places are from this spot. */
  surveyFrom(spot: Spot): void {
    this.places = this.chart.survey_m(this.slotOf(spot));
  }

  /** A spot in another system is taken as that system's origin. */
  spotM(spot: Spot, out = new Vector3()): Vector3 {
    return out.fromArray(this.places, 3 * this.slotOf(spot));
  }

  bodyM(body: number, out = new Vector3()): Vector3 {
    return out.fromArray(this.places, 3 * this.bodySlot(body));
  }

  galaxyM(out = new Vector3()): Vector3 {
    return out.fromArray(this.places);
  }

  /** From the present system's axes to the galaxy's. */
  systemTurn(): Quaternion {
    return this.turnOf(1 + this.system);
  }

  /** The same, from axes whose z is the north of its orbits. */
  planeTurn(): Quaternion {
    const tilt = new Quaternion().setFromUnitVectors(Z, new Vector3(...this.entry.north));
    return this.systemTurn().multiply(tilt);
  }

  bodyTurn(body: number): Quaternion {
    return this.turnOf(this.bodySlot(body));
  }

  /** The direction from a body to the star that lights it most, if there is a star. */
  sunward(body: number): Vector3 | null {
    const [hereM, wayM] = [this.bodyM(body), new Vector3()];
    let [best, most]: [Vector3 | null, number] = [null, 0];
    this.roster.forEach(({ is_star, mu_m3_s2 }, star) => {
      if (!is_star || star === body) return;
      const light = (mu_m3_s2 / 1e20) ** 3.5 / this.bodyM(star, wayM).sub(hereM).lengthSq();
      if (light > most) [best, most] = [wayM.clone().normalize(), light];
    });
    return best;
  }

  private turnOf(slot: number): Quaternion {
    const axes = this.chart.axes(slot);
    const axis = (at: number) => new Vector3().fromArray(axes, at);
    return new Quaternion().setFromRotationMatrix(
      new Matrix4().makeBasis(axis(0), axis(3), axis(6)),
    );
  }

  // The chart lists the galaxy's centre, the systems, the bodies, the barycentre and the lander.
  private bodySlot(body: number): number {
    return 1 + this.systems.length + body;
  }

  private slotOf(spot: Spot): number {
    if (spot.system !== this.system) return 1 + spot.system;
    if (spot.isLander && this.hasLander) return this.bodySlot(this.roster.length + 1);
    return this.bodySlot(this.bodyOf(spot) ?? this.roster.length);
  }
}
