import type { Box, Point } from "./point";

/**
 * From metres in the plane to CSS pixels. A canvas's own transform has single precision, in which
 * Mars shakes by a quarter of a metre, so everything goes through here first.
 */
export class Lens {
  private readonly cos: number;
  private readonly sin: number;

  /** `centreM` shows at `middle`. The picture fills `box`. */
  constructor(
    readonly centreM: Point,
    readonly middle: Point,
    readonly pixelsAMetre: number,
    readonly rollRad: number,
    readonly box: Box,
  ) {
    this.cos = Math.cos(rollRad);
    this.sin = Math.sin(rollRad);
  }

  show(placeM: Point): Point {
    const x = (placeM[0] - this.centreM[0]) * this.pixelsAMetre;
    const y = (placeM[1] - this.centreM[1]) * this.pixelsAMetre;
    return [
      this.middle[0] + x * this.cos + y * this.sin,
      this.middle[1] + x * this.sin - y * this.cos,
    ];
  }

  /** A direction on screen as one in the plane, or the other way: a mirror is its own inverse. */
  carry([x, y]: Point): Point {
    return [x * this.cos + y * this.sin, x * this.sin - y * this.cos];
  }

  under([x, y]: Point): Point {
    const [u, v] = this.carry([x - this.middle[0], y - this.middle[1]]);
    return [this.centreM[0] + u / this.pixelsAMetre, this.centreM[1] + v / this.pixelsAMetre];
  }

  /** A circle that holds all that shows. */
  get field(): { middleM: Point; radiusM: number } {
    const { left, top, right, bottom } = this.box;
    return {
      middleM: this.under([(left + right) / 2, (top + bottom) / 2]),
      radiusM: Math.hypot(right - left, bottom - top) / 2 / this.pixelsAMetre,
    };
  }
}
