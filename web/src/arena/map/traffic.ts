import { COLOURS } from "../../canvas/colours";
import type { Pen } from "../../canvas/pen";
import type { Point } from "../../canvas/point";
import { RAD_A_DEG } from "../bearings";
import type { PastFrame, Place } from "../protocol";
import { teamColour, teamOf } from "../teams";
import type { Pose } from "../world/playout";
import { trailOf } from "../world/traces";

type Poses = readonly (Pose | null)[];

/** Ahead and to the right. */
const DART: Point[] = [
  [1.2, 0],
  [-0.85, 0.8],
  [-0.4, 0],
  [-0.85, -0.8],
];
const FADED = 0.25;
/** A white rim would drown the colour of a smaller dart. */
const LEAST_RIMMED_PX = 4.5;

export const pointOf = ([x, y]: Place): Point => [x, y];

export function nearestCraft(poses: Poses, [x, y]: Point, reachM: number): number | null {
  let found: number | null = null;
  let leastM = reachM;
  for (const pose of poses) {
    const distanceM = pose ? Math.hypot(pose.at[0] - x, pose.at[1] - y) : Infinity;
    if (pose && distanceM < leastM) [found, leastM] = [pose.craft, distanceM];
  }
  return found;
}

/** Up to where each craft is drawn. With a `chosen` team, the others fade. */
export function paintTrails(
  pen: Pen,
  frames: readonly PastFrame[],
  poses: Poses,
  chosen: number | null,
): void {
  poses.forEach((pose, craft) => {
    const trail = [...trailOf(frames, craft), ...(pose ? [pointOf(pose.at)] : [])];
    const team = teamOf(craft);
    const strength = chosen === null || chosen === team ? 1 : FADED;
    const stroke = {
      colour: teamColour(team),
      width: chosen === team ? 3 : 1.8,
      alpha: 0.42 * strength,
    };
    // The newer half is drawn twice, so that a trail fades with age.
    pen.line(trail, stroke);
    pen.line(trail.slice(trail.length >> 1), { ...stroke, alpha: 0.7 * strength });
  });
}

/** A dart for each craft, with a white rim if it carries cargo, and a cross for each wreck. */
export function paintCraft(pen: Pen, poses: Poses, sizePx: number, chosen: number | null): void {
  const { context } = pen;
  for (const pose of poses) {
    if (!pose) continue;
    const [[x, y], team] = [pen.toPx(pointOf(pose.at)), teamOf(pose.craft)];
    const [sin, cos] = [
      Math.sin(pose.headingDeg * RAD_A_DEG),
      Math.cos(pose.headingDeg * RAD_A_DEG),
    ];
    const size = sizePx * (chosen === team ? 1.3 : 1);
    context.globalAlpha = chosen === null || chosen === team ? 1 : 2 * FADED;
    context.beginPath();
    if (pose.status === "crashed") {
      for (const side of [-size, size]) {
        context.moveTo(x - size, y - side);
        context.lineTo(x + size, y + side);
      }
      [context.strokeStyle, context.lineWidth] = [COLOURS.bad, 3];
      context.stroke();
      continue;
    }
    for (const [ahead, right] of DART) {
      context.lineTo(
        x + size * (ahead * sin + right * cos),
        y - size * (ahead * cos - right * sin),
      );
    }
    context.closePath();
    const hasRoom = size >= LEAST_RIMMED_PX;
    const rim = pose.loaded && hasRoom ? COLOURS.ink : COLOURS.night;
    [context.strokeStyle, context.lineWidth] = [rim, hasRoom ? 2.5 : 1.5];
    context.fillStyle = teamColour(team);
    context.stroke();
    context.fill();
  }
  context.globalAlpha = 1;
}
