import { Vector3 } from "three";
import type { Path } from "../../engine/types";

/** The line from the lander meets the path at no more than about one part in this. */
const EASING = 25;
/** A piece of a path runs by the lander if it comes within this share of its own length. */
const NEAR_SHARE = 0.1;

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

/**
 * For an orbit that comes round to the lander again, the last point to draw from before that.
 * Its own chord would pass the lander by hundreds of metres, and show as a second line.
 */
export function lastBehind(path: Path, landerM: Vector3): number | null {
  const last = path.length / 3 - 1;
  for (let start = Math.ceil(last / 2); start < last; start++) {
    from.fromArray(path, 3 * start);
    along.fromArray(path, 3 * start + 3).sub(from);
    toLander.subVectors(landerM, from);
    const share = toLander.dot(along) / along.lengthSq();
    const isBeside = share > -NEAR_SHARE && share < (start === last - 1 ? 2 : 1);
    if (isBeside && toLander.projectOnPlane(along).length() < NEAR_SHARE * along.length()) {
      return share < 0.5 ? start - 1 : start;
    }
  }
  return null;
}
