import { Matrix4, Vector3 } from "three";
import { type Pen, rgba, stroke, trace } from "../../side/paint/pen";
import type { Point } from "../../side/point";
import type { Atlas } from "../atlas";
import { decades } from "../bearings";
import type { Line } from "../engine/types";
import type { Lens } from "../lens";
import { inkOf, lookOf } from "../picture/looks";

/** Lines end this share of the way from the eye to the focus. */
const NEAREST = 0.02;
/** A logarithmic scale bends a chord that is longer than this share of its distance. */
const LONGEST_CHORD = 0.1;
const MOST_HALVINGS = 12;

/** An orbit line on the screen, in pieces where it passes behind the eye. */
export interface DrawnLine {
  body: number;
  shown: number;
  pieces: Point[][];
}

function halved(fromM: Vector3, toM: Vector3, lens: Lens, left: number, out: Vector3[]): void {
  const middleM = fromM.clone().lerp(toM, 0.5);
  const reachM = Math.max(middleM.distanceTo(lens.focusM), lens.kneeM);
  if (left === 0 || fromM.distanceTo(toM) < LONGEST_CHORD * reachM) return void out.push(toM);
  halved(fromM, middleM, lens, left - 1, out);
  halved(middleM, toM, lens, left - 1, out);
}

export function layOut({ body, pointsM }: Line, atlas: Atlas, lens: Lens): DrawnLine {
  const toAtlas = new Matrix4().makeRotationFromQuaternion(atlas.systemTurn());
  toAtlas.setPosition(atlas.bodyM(body));
  const placesM: Vector3[] = [];
  for (let at = 0; at < pointsM.length; at += 3) {
    const [lastM, placeM] = [
      placesM.at(-1),
      new Vector3().fromArray(pointsM, at).applyMatrix4(toAtlas),
    ];
    if (lastM && !lens.isTrue) halved(lastM, placeM, lens, MOST_HALVINGS, placesM);
    else placesM.push(placeM);
  }
  const seen = placesM.map((placeM) => lens.see(placeM));
  const sizeM = seen.reduce(
    (most, each) => Math.max(most, each.distanceTo(seen[0] ?? each)),
    1e-30,
  );
  // One that is far larger than the picture would be a stray straight line across it.
  const size = sizeM / lens.rangeM;
  const shown = decades(size * lens.focalPx, 3, 16) * (1 - decades(size, 8, 50));

  const nearZ = -NEAREST * lens.rangeM;
  const pieces: Point[][] = [[]];
  seen.forEach((here, at) => {
    const before = seen[at - 1];
    if (before && before.z < nearZ !== here.z < nearZ) {
      if (here.z < nearZ) pieces.push([]);
      pieces
        .at(-1)
        ?.push(lens.project(before.clone().lerp(here, (nearZ - before.z) / (here.z - before.z))));
    }
    if (here.z < nearZ) pieces.at(-1)?.push(lens.project(here));
  });
  return { body, shown, pieces };
}

export function paintLine(
  pen: Pen,
  line: DrawnLine,
  atlas: Atlas,
  lens: Lens,
  isFollowed: boolean,
): void {
  const member = atlas.roster[line.body];
  if (!member || line.shown === 0) return;
  const colour = rgba(inkOf(lookOf(member).pale), line.shown * (isFollowed ? 0.9 : 0.5));
  for (const piece of line.pieces) {
    trace(pen, { box: lens.box, show: (point) => point }, piece);
    stroke(pen, colour, isFollowed ? 1.5 : 1.1);
  }
}
