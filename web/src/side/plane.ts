import type { Frame, Path, Vector, World } from "../engine/types";
import { add, cross, dot, facing, length, mix, scale, subtract, unit } from "../engine/vector";
import { easing, type Point, ramp } from "./point";

const POLE: Vector = [0, 0, 1];
/** Slower over the ground than this, the motion is as good as radial and the plane holds still. */
const RADIAL_BELOW_M_S = 1.5;

const across = (a: Vector, axis: Vector): Vector => subtract(a, scale(axis, dot(a, axis)));

/** The level part of the motion: over the ground when it is slow, and through space in orbit. */
function trackOf({ position_m, velocity_m_s }: Frame, world: World): Vector {
  const spin = scale(cross(POLE, position_m), world.spin_rad_s);
  const circular = Math.sqrt(world.mu_m3_s2 / length(position_m));
  const orbiting = ramp(length(add(velocity_m_s, spin)) / circular, 0.3, 0.7);
  return across(add(velocity_m_s, scale(spin, orbiting)), unit(position_m, POLE));
}

/** The plane that the side view shows. It passes through the planet's centre and the craft. */
export class Plane {
  /** Planet-fixed. The normal points at the viewer. */
  normal: Vector = POLE;
  private x: Vector = [1, 0, 0];
  private y: Vector = [0, 1, 0];
  private timeS: number;

  /** An outline is seen as its editor shows it. Any other flight starts out to the right. */
  constructor(
    frame: Frame,
    private readonly world: World,
  ) {
    this.timeS = frame.time_s;
    if (world.outline) return;
    const up = unit(frame.position_m, POLE);
    const track = trackOf(frame, world);
    const east = unit(cross(POLE, up), [0, 1, 0]);
    const aim = across(frame.target_m ?? world.pad?.position_m ?? up, up);
    const resting = length(aim) > 1 ? unit(aim, east) : east;
    this.x = length(track) > RADIAL_BELOW_M_S ? unit(track, east) : resting;
    this.y = up;
    this.normal = cross(this.x, up);
  }

  /** Turns towards the motion by the least angle, so that reversing never flips the picture. */
  follow(frame: Frame): void {
    const flownS = Math.abs(frame.time_s - this.timeS);
    this.timeS = frame.time_s;
    if (this.world.outline) return;
    const up = unit(frame.position_m, POLE);
    const track = trackOf(frame, this.world);
    const held = unit(across(this.normal, up), this.x);
    const square = unit(cross(track, up), held);
    const wanted = dot(square, held) < 0 ? scale(square, -1) : square;
    const rate = 0.6 * ramp(length(track), RADIAL_BELOW_M_S, 8 * RADIAL_BELOW_M_S);
    this.normal = unit(mix(held, wanted, easing(rate, flownS)), held);
    this.x = unit(across(this.x, this.normal), cross(this.y, this.normal));
    this.y = cross(this.normal, this.x);
  }

  /** For directions, and for places in the plane. */
  flatten(fixed: Vector): Point {
    return [dot(fixed, this.x), dot(fixed, this.y)];
  }

  /** A place off the plane keeps its altitude, or a path beside the plane would sink. */
  place(fixed: Vector): Point {
    const [x, y] = this.flatten(fixed);
    const stretch = length(fixed) / (Math.hypot(x, y) || 1);
    return [x * stretch, y * stretch];
  }

  trace(path: Path): Point[] {
    return Array.from({ length: Math.floor(path.length / 3) }, (_, at) =>
      this.place([path[3 * at] ?? 0, path[3 * at + 1] ?? 0, path[3 * at + 2] ?? 0]),
    );
  }

  lift([x, y]: Point): Vector {
    return add(scale(this.x, x), scale(this.y, y));
  }

  /** Clockwise from north: the way into the screen, as the stick and the gauges need it. */
  headingRad(position: Vector): number {
    const [east, north] = facing(position, 0)(this.normal);
    return Math.atan2(-east, -north);
  }
}
