import type { Ground } from "../engine/generated/engine";
import type { OutlineShape, Vector, World } from "../engine/types";
import { dot, length, subtract } from "../engine/vector";
import type { Lens } from "./lens";
import type { Plane } from "./plane";
import {
  along,
  angleOf,
  between,
  clamp,
  gap,
  minus,
  type Point,
  plus,
  polar,
  size,
  TURN,
  wrapped,
} from "./point";

/** The edge of the ground in the plane, anticlockwise. */
export interface Edge {
  pointsM: readonly Point[];
  /** False if it is only the stretch that shows. */
  closed: boolean;
  padsM: readonly (readonly Point[])[];
  /** Too steep to land on. A cut through a planet shows only part of a slope, so it has none. */
  steepM: readonly (readonly Point[])[];
}

export interface Profile {
  /** Of a circle that holds all the ground, near enough for a camera. */
  readonly radiusM: number;
  edge(plane: Plane, lens: Lens): Edge;
  /** The ground that a click at this place means. */
  nearest(plane: Plane, placeM: Point): Point;
  dispose(): void;
}

const pairs = (flat: readonly number[]): Point[] =>
  Array.from({ length: flat.length >> 1 }, (_, at) => [flat[2 * at] ?? 0, flat[2 * at + 1] ?? 0]);

/** The stretches of an anticlockwise edge that are steeper than the limit, overhangs among them. */
export function steepStretches(rimM: readonly Point[], limitDeg: number): Point[][] {
  const stretches: Point[][] = [];
  rimM.forEach((toM, at) => {
    const fromM = rimM[at - 1];
    if (!fromM) return;
    const slopeRad = wrapped(angleOf(minus(toM, fromM)) - angleOf(plus(fromM, toM)) - Math.PI / 2);
    if (Math.abs(slopeRad) <= (limitDeg * Math.PI) / 180) return;
    const last = stretches.at(-1);
    if (last?.at(-1) === fromM) last.push(toM);
    else stretches.push([fromM, toM]);
  });
  return stretches;
}

/** Ground that was drawn in the plane. */
export class OutlineProfile implements Profile {
  readonly radiusM: number;
  private readonly whole: Edge;

  constructor({ ground_m, pads_m }: OutlineShape, maxSlopeDeg: number) {
    const pointsM = pairs(ground_m);
    const steepM = steepStretches([...pointsM, ...pointsM.slice(0, 1)], maxSlopeDeg);
    this.whole = { pointsM, steepM, closed: true, padsM: pads_m.map(pairs) };
    this.radiusM = this.whole.pointsM.reduce((most, point) => Math.max(most, size(point)), 0);
  }

  edge(): Edge {
    return this.whole;
  }

  nearest(_: Plane, placeM: Point): Point {
    const feet = this.whole.pointsM.map((from, at, all) => {
      const to = all[(at + 1) % all.length] ?? from;
      const run = minus(to, from);
      const share = along(minus(placeM, from), run) / (along(run, run) || 1);
      return between(from, to, clamp(share, 0, 1));
    });
    return feet.reduce((best, foot) => (gap(foot, placeM) < gap(best, placeM) ? foot : best));
  }

  dispose(): void {}
}

/** Samples are between this and twice this far apart on screen. */
const SPACING_PX = 3;
const MOST_KEPT = 20_000;

/** A cut through a planet's terrain, as fine as the zoom needs. */
export class SlicedProfile implements Profile {
  readonly radiusM: number;
  /** By angle. The angles halve from level to level, so that no sample slides over the hills. */
  private readonly kept = new Map<number, number>();
  private keptAxes: Vector[] = [];

  constructor(
    private readonly ground: Ground,
    private readonly world: World,
  ) {
    this.radiusM = world.radius_m + world.ground_offset_m;
  }

  edge(plane: Plane, lens: Lens): Edge {
    const { middleM, radiusM } = lens.field;
    const closed = radiusM > 0.7 * size(middleM);
    const halfRad = closed ? Math.PI : Math.asin(radiusM / size(middleM));
    const wantedRad = Math.max(SPACING_PX / (lens.pixelsAMetre * this.radiusM), halfRad / 600);
    const stepRad = TURN / 2 ** Math.max(Math.floor(Math.log2(TURN / wantedRad)), 6);
    const middleRad = closed ? 0 : angleOf(middleM);
    this.forgetIfMoved(plane, middleRad, halfRad, 0.3 / lens.pixelsAMetre);
    const first = Math.floor((middleRad - halfRad) / stepRad);
    const count = Math.ceil((middleRad + halfRad) / stepRad) - first + 1;
    const pointsM = Array.from({ length: count }, (_, at) => {
      const angleRad = (first + at) * stepRad;
      const known = this.kept.get(angleRad) ?? this.radiusAtM(plane, angleRad);
      this.kept.set(angleRad, known);
      return polar(known, angleRad);
    });
    return { pointsM, closed, steepM: [], padsM: this.pads(plane) };
  }

  nearest(plane: Plane, placeM: Point): Point {
    return polar(this.radiusAtM(plane, angleOf(placeM)), angleOf(placeM));
  }

  dispose(): void {
    this.ground.free();
  }

  private radiusAtM(plane: Plane, angleRad: number): number {
    return this.ground.radius_at_m(...plane.lift(polar(1, angleRad)));
  }

  /** Samples last until the plane has moved by enough to show. */
  private forgetIfMoved(plane: Plane, middleRad: number, halfRad: number, slackM: number): void {
    const axes = [plane.lift([1, 0]), plane.lift([0, 1])];
    const [x = plane.normal, y = plane.normal] = axes.map((axis, at) =>
      subtract(axis, this.keptAxes[at] ?? [0, 0, 0]),
    );
    const movedM = [-0.5, 0.5].map((side) => {
      const [cos, sin] = polar(this.radiusM, middleRad + side * halfRad);
      return length([x[0] * cos + y[0] * sin, x[1] * cos + y[1] * sin, x[2] * cos + y[2] * sin]);
    });
    if (Math.max(...movedM) < slackM && this.kept.size < MOST_KEPT) return;
    this.kept.clear();
    this.keptAxes = axes;
  }

  /** The chord that the plane cuts through the levelled site. */
  private pads(plane: Plane): Point[][] {
    const { pad } = this.world;
    const halfM = pad ? Math.sqrt(pad.radius_m ** 2 - dot(pad.position_m, plane.normal) ** 2) : 0;
    if (!pad || !(halfM > 0)) return [];
    const middleRad = angleOf(plane.flatten(pad.position_m));
    const at = (share: number) =>
      this.nearest(plane, polar(1, middleRad + (share * halfM) / this.radiusM));
    return [Array.from({ length: 9 }, (_, index) => at(index / 4 - 1))];
  }
}
