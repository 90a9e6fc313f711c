import { Vector3 } from "three";
import type { Path } from "../../engine/types";

/** The line from the lander meets the path at no more than about one part in this. */
const EASING = 25;

const from = new Vector3();
const along = new Vector3();
const toLander = new Vector3();

/**
 * The first point of a path to draw to from the lander. The path was made for a moment a little
 * before or after the one shown, so its own start would flicker about the lander.
 */
export function firstAhead(path: Path, landerM: Vector3): number {
  const last = path.length / 3 - 1;
  let next = 1;
  let asideM = 0;
  for (; next < last; next++) {
    from.fromArray(path, 3 * next - 3);
    along.fromArray(path, 3 * next).sub(from);
    toLander.subVectors(landerM, from);
    if (toLander.dot(along) >= along.lengthSq()) continue;
    asideM = toLander.projectOnPlane(along).length();
    break;
  }
  // A path from another moment altogether, as after a seek, is not cut short by more than this.
  const latest = Math.min(next + Math.ceil(last / 16), last);
  while (next < latest && from.fromArray(path, 3 * next).distanceTo(landerM) < EASING * asideM) {
    next++;
  }
  return next;
}
