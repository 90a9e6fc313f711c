import { Vector3 } from "three";
import { goesOn } from "../../aids/cue";
import { AID_COLOURS, AID_STROKES, DANGER_COLOUR } from "../../aids/palette";
import type { Aids, Frame, Path, Vector } from "../../engine/types";
import type { Lighting } from "../lighting";
import { eastOf } from "../sky/sun";
import type { Stage } from "../stage";
import type { Planet } from "../vista";
import { firstAhead, lastBehind } from "./join";
import { Lens } from "./lens";
import { type Ink, inkOf, Lines } from "./lines";
import { Marks } from "./marks";
import { Pen } from "./pen";

const INKS = {
  coast: inkOf(AID_COLOURS.coast, AID_STROKES.coast),
  braking: inkOf(AID_COLOURS.hardest_braking, AID_STROKES.hardest_braking),
  failedBraking: inkOf(DANGER_COLOUR, AID_STROKES.hardest_braking),
  landing: inkOf(AID_COLOURS.nearest_landing, AID_STROKES.nearest_landing),
  target: inkOf(AID_COLOURS.target, { width: 2, dash: 1, gap: 0 }),
};

/** Nothing is drawn over a ball of this radius about the lander's middle. */
const LANDER_M = 1.9;
/** The ring on the ground about the target. Further off, its mark would hide it. */
const RING = { radiusM: 5, liftM: 0.1, sides: 96, seenWithinM: 400 };

const point = new Vector3();

/** The trajectory aids and the target, over the 3D picture. */
export class AidOverlay {
  aids: Aids | null = null;
  readonly lens = new Lens();
  readonly marks = new Marks(this.lens);
  private readonly lines: Lines;
  private readonly pen: Pen;
  private readonly landerM = new Vector3();
  private readonly spared = new Vector3();
  private readonly ringCentreM = new Vector3();
  private readonly ringM = Array.from({ length: RING.sides + 1 }, () => new Vector3());

  constructor(
    private readonly stage: Stage,
    private readonly lighting: Lighting,
  ) {
    this.lines = new Lines(stage, lighting);
    this.pen = new Pen(this.lens, this.lines);
  }

  /** After the camera has moved. `middleM` is that of the lander's model. */
  arrange(frame: Frame, middleM: Vector3, planet: Planet): void {
    const { lens, lines, stage, spared } = this;
    const aids = goesOn(frame) ? this.aids : null;
    lens.follow(stage.camera, this.lighting.uniforms.uEye.value, stage.width, stage.height);
    this.landerM.fromArray(frame.position_m);
    const { x, y, z: depthM } = lens.toView(point.copy(middleM));
    spared.set(x, y, LANDER_M * lens.focal).divideScalar(depthM);

    // The line is the orbit itself only where it does not end on the ground.
    const orbit = aids?.coast && !aids.coast.impact ? aids.conic : null;
    lines.begin(lens, spared);
    if (frame.target_m) this.drawRing(frame.target_m, planet);
    const braking = aids?.hardest_braking;
    const hits = braking?.ending === "hits_ground";
    this.drawPath(aids?.coast?.path_m, INKS.coast, orbit !== null);
    this.drawPath(braking?.path_m, hits ? INKS.failedBraking : INKS.braking);
    this.drawPath(aids?.nearest_landing?.path_m, INKS.landing);
    lines.end();

    const { marks } = this;
    marks.set("target", frame.target_m);
    marks.set("impact", aids?.coast?.impact?.site_m);
    marks.set("last_burn", aids?.last_burn?.site_m);
    marks.set("crash", hits ? braking.end.site_m : null);
    marks.set("stop", braking?.ending === "stops" ? braking.end.site_m : null);
    marks.set("landing", aids?.nearest_landing?.end.site_m);
    marks.set("periapsis", orbit?.periapsis_site_m);
    marks.set("apoapsis", orbit?.apoapsis_site_m);
    marks.arrange(planet, spared);
  }

  private drawPath(path: Path | undefined, ink: Ink, mayClose = false): void {
    if (!path) return;
    this.lines.ink = ink;
    this.pen.moveTo(this.landerM);
    const closesAfter = mayClose ? lastBehind(path, this.landerM) : null;
    const last = closesAfter ?? path.length / 3 - 1;
    for (let next = firstAhead(path, this.landerM); next <= last; next++) {
      this.pen.lineTo(point.fromArray(path, 3 * next));
    }
    if (closesAfter !== null) this.pen.lineTo(this.landerM);
  }

  private drawRing(targetM: Vector, planet: Planet): void {
    if (point.fromArray(targetM).distanceTo(this.lens.eyeM) > RING.seenWithinM) return;
    if (!point.equals(this.ringCentreM)) this.layRing(point, planet);
    this.lines.ink = INKS.target;
    for (const cornerM of this.ringM) {
      if (cornerM === this.ringM[0]) this.pen.moveTo(cornerM);
      else this.pen.lineTo(cornerM);
    }
  }

  private layRing(centreM: Vector3, planet: Planet): void {
    this.ringCentreM.copy(centreM);
    const up = centreM.clone().normalize();
    for (const [corner, cornerM] of this.ringM.entries()) {
      eastOf(up, cornerM).applyAxisAngle(up, (2 * Math.PI * corner) / RING.sides);
      cornerM.multiplyScalar(RING.radiusM).add(centreM);
      cornerM.setLength(planet.groundRadiusM(cornerM) + RING.liftM);
    }
  }
}
