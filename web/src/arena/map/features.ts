import { COLOURS } from "../../canvas/colours";
import { corners, type Pen } from "../../canvas/pen";
import type { Point } from "../../canvas/point";
import { moved, placeOf } from "../bearings";
import { type Landmark, PAD_SIDE_M, type Pad, type Rgb } from "../protocol";
import { cssColour } from "../teams";
import { sidesM, type World } from "../world/world";

/** As in the video. */
export const PAD_COLOURS: Record<"plain" | "fuel", Rgb> = {
  plain: [250, 200, 48],
  fuel: [72, 196, 232],
};
export const ZONE_COLOUR = "#d3a6ff";
/** The scales, in pixels a metre, from which pads are shown and numbered. */
const PADS_SHOWN = 0.015;
const NUMBERED = 0.11;

export const padColour = (fuel: boolean) => cssColour(PAD_COLOURS[fuel ? "fuel" : "plain"]);

export function circle([x, y]: Point, radiusM: number): Point[] {
  return Array.from({ length: 73 }, (_, step) => {
    const [east, north] = moved([x, y, 0], 5 * step, radiusM);
    return [east, north];
  });
}

function padOutline({ x_m, y_m }: Pad, leastM: number): Point[] {
  const halfM = Math.max(PAD_SIDE_M, leastM) / 2;
  return corners([x_m - halfM, y_m - halfM], [x_m + halfM, y_m + halfM]);
}

function buildingOutline(building: Landmark, leastM: number): Point[] {
  const [across = 0, along = 0] = sidesM(building).map((sideM) => Math.max(sideM, leastM) / 2);
  const { heading_deg } = building;
  return corners([-across, -along], [across, along]).map(([right, ahead]) => {
    const [x, y] = moved(moved(placeOf(building), heading_deg, ahead), heading_deg + 90, right);
    return [x, y];
  });
}

/** The picture, the blind zone, landmarks and pads. `scale` is in pixels a metre. */
export function paintWorld(
  pen: Pen,
  { land, map, sizeM }: World,
  scale: number,
  dim: number,
): void {
  pen.context.drawImage(land.picture, ...pen.toPx([0, sizeM]), sizeM * scale, sizeM * scale);
  pen.box([0, 0], [sizeM, sizeM], COLOURS.night, dim);
  const zone = map.blind_zone;
  if (zone) {
    const outline = circle([zone.x_m, zone.y_m], zone.radius_m);
    pen.fill(outline, "#3a1f66", 0.45);
    pen.line(outline, { colour: ZONE_COLOUR, width: 1.5, dash: [6, 5] });
    if (zone.radius_m * scale > 40)
      pen.text([zone.x_m, zone.y_m], "Blind zone", { colour: ZONE_COLOUR, size: 13 });
  }
  if (scale < PADS_SHOWN) return;
  const leastPx = Math.min(2 + 55 * scale, 8);
  for (const object of map.objects) {
    const colour = cssColour(object.colour);
    if (object.kind === "building")
      pen.fill(buildingOutline(object, (0.5 * leastPx) / scale), colour);
    else {
      const radiusPx =
        Math.max(object.width_m * scale, (object.kind === "light" ? 1.3 : 0.7) * leastPx) / 2;
      pen.dot([object.x_m, object.y_m], radiusPx, colour);
    }
  }
  const outlines = map.pads.map((pad) => padOutline(pad, leastPx / scale));
  pen.lines(outlines, { colour: COLOURS.night, width: 2, alpha: 0.6 });
  map.pads.forEach((pad, number) => {
    pen.fill(outlines[number] ?? [], padColour(pad.fuel));
    const shift: Point = [0, 9 + Math.max(PAD_SIDE_M * scale, leastPx) / 2];
    if (scale > NUMBERED) pen.text([pad.x_m, pad.y_m], String(number), { shift, size: 10 });
  });
}
