import { BufferGeometry, LineSegments, Mesh, Quaternion, Vector2, Vector3, Vector4 } from "three";
import type { Lighting } from "../lighting";
import canopyFragment from "../shaders/canopy.frag?raw";
import canopyVertex from "../shaders/canopy.vert?raw";
import cordsFragment from "../shaders/cords.frag?raw";
import { sheets } from "../sheet";
import type { Stage } from "../stage";
import type { Pose } from "./pose";
import { CANOPY_RADIUS_M, CORDS_M, type Rigging } from "./rigging";

const GORES = 24;

const at = new Vector3();
const scale = new Vector3();
const turn = new Quaternion();

/** At each seam, a cord crosses the gap, and another runs from the skirt to the lander. */
function cords(): BufferGeometry {
  const stops = [0.75, 0.8125, 1, 1.4, 1.4, 1.65, 1.65, 1.85, 1.85, 2];
  const seams = Array.from({ length: GORES }, (_, gore) => gore / GORES);
  return new BufferGeometry().setFromPoints(
    seams.flatMap((x) => stops.map((y) => new Vector3(x, y, 0))),
  );
}

/** Draws the canopy and its cords. */
export class Parachute {
  private readonly own = {
    uCloth: { value: new Vector4() },
    uSize: { value: new Vector2(CANOPY_RADIUS_M, CORDS_M) },
    uFloor: { value: new Vector4() },
  };
  private readonly canopy: Mesh;
  private readonly cords: LineSegments;

  constructor(
    stage: Stage,
    private readonly lighting: Lighting,
  ) {
    const shading = { vertex: canopyVertex, uniforms: this.own, defines: { GORES: `${GORES}.0` } };
    const cloth = lighting.material({ ...shading, fragment: canopyFragment, twoSided: true });
    const line = lighting.material({ ...shading, fragment: cordsFragment, blended: true });
    this.canopy = stage.add(stage.near, new Mesh(sheets(4 * GORES, 16, [0]), cloth));
    this.cords = stage.add(stage.effects, new LineSegments(cords(), line));
    this.cords.matrixWorld = this.canopy.matrixWorld;
  }

  /** `shade` gets the ball that stands in for it in the ground's shadows. */
  update(rigging: Rigging, pose: Pose, airspeed: number, shade: Vector4): void {
    this.canopy.visible = this.cords.visible = rigging.shown;
    shade.w = 0;
    if (!rigging.shown) return;
    const { full, torn, fallen, direction } = rigging;
    const eyeM = this.lighting.uniforms.uEye.value;
    const flutter = Math.min(0.5 + airspeed / 150, 1.5) * (1 - 0.93 * fallen);
    this.own.uCloth.value.set(full, torn, fallen, flutter);

    turn.setFromUnitVectors(pose.axis, direction).multiply(pose.attitude);
    at.subVectors(rigging.rootM, eyeM);
    this.canopy.matrixWorld.compose(at, turn, scale.setScalar(rigging.paidOut));
    at.addScaledVector(direction, CORDS_M + 1);
    shade.set(at.x, at.y, at.z, CANOPY_RADIUS_M * full * (1 - fallen) * (1 - torn));
    pose.floor(eyeM, this.own.uFloor.value);
  }
}
