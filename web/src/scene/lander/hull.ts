import { BufferGeometry, MathUtils, Mesh, Points, Quaternion, Vector3 } from "three";
import type { Ground } from "../../engine/generated/engine";
import type { Frame, World } from "../../engine/types";
import type { Lighting } from "../lighting";
import depthFragment from "../shaders/depth.frag?raw";
import hullFragment from "../shaders/hull.frag?raw";
import hullVertex from "../shaders/hull.vert?raw";
import locatorFragment from "../shaders/locator.frag?raw";
import locatorVertex from "../shaders/locator.vert?raw";
import type { Stage } from "../stage";
import { Debris, SCATTER_M } from "./debris";
import { buildLander } from "./model";
import { MIDDLE_M, type Pose } from "./pose";

const Y = new Vector3(0, 1, 0);
const ONE = new Vector3(1, 1, 1);
const at = new Vector3();

/** The lander's body: whole or in pieces, its shadow, and a ring that finds it from afar. */
export class Hull {
  private readonly debris: Debris;
  private readonly mesh: Mesh;
  private readonly locator: Points;
  private readonly soot = { value: 0 };
  private readonly shown = { value: 0 };
  /** The wreck's axes, which stand upright. */
  private readonly level = new Quaternion();
  private broken = false;

  constructor(
    private readonly stage: Stage,
    private readonly lighting: Lighting,
  ) {
    const { geometry, boxes } = buildLander();
    this.debris = new Debris(boxes);
    const { turns, shifts } = this.debris;
    const shading = {
      vertex: hullVertex,
      uniforms: { uTurns: { value: turns }, uShifts: { value: shifts }, uSoot: this.soot },
      defines: { PIECES: boxes.length },
      twoSided: true,
    };
    const paint = lighting.material({ ...shading, fragment: hullFragment });
    const depth = lighting.material({ ...shading, fragment: depthFragment });
    this.mesh = stage.add(stage.near, new Mesh(geometry, paint));
    stage.add(stage.casters, new Mesh(geometry, depth)).matrixWorld = this.mesh.matrixWorld;

    const ring = lighting.material({
      vertex: locatorVertex,
      fragment: locatorFragment,
      uniforms: { uShown: this.shown },
      blended: true,
    });
    ring.depthTest = false;
    const point = new BufferGeometry().setFromPoints([new Vector3()]);
    this.locator = stage.add(stage.effects, new Points(point, ring));
  }

  /** Hides it with its shadow, or shows it again. */
  show(shown: boolean): void {
    this.mesh.visible = this.stage.casters.visible = shown;
  }

  update(world: World, frame: Frame, pose: Pose, ground: Ground): void {
    const eyeM = this.lighting.uniforms.uEye.value;
    if (pose.crashed && !this.broken) this.burst(frame, pose, ground);
    if (!pose.crashed && this.broken) this.debris.mend();
    this.broken = pose.crashed;
    this.soot.value = pose.crashed ? Math.min(2 * pose.afterS, 1) : 0;
    if (pose.crashed) {
      this.debris.fly(pose.afterS, world.surface_gravity_m_s2);
      this.mesh.matrixWorld.compose(at.subVectors(pose.groundM, eyeM), this.level, ONE);
    } else pose.place(0, eyeM, this.mesh.matrixWorld);

    pose.along(MIDDLE_M, at).sub(eyeM);
    this.stage.shadow.aim(at, pose.crashed ? 1.4 * SCATTER_M : 3.4, pose.up);
    this.locator.matrixWorld.setPosition(at);
    this.shown.value = MathUtils.smoothstep(at.length(), 150, 450);
    this.locator.visible = this.shown.value > 0;
  }

  private burst(frame: Frame, pose: Pose, ground: Ground): void {
    const { level } = this;
    at.copy(Y).applyQuaternion(pose.attitude);
    level.setFromUnitVectors(at, pose.up).multiply(pose.attitude);
    const drift = new Vector3(...frame.velocity_m_s).applyQuaternion(level.clone().invert());
    this.debris.burst(drift.setY(0).divideScalar(40).clampLength(0, 0.8), (place) => {
      at.copy(place).applyQuaternion(level).add(pose.groundM);
      return ground.radius_at_m(at.x, at.y, at.z) - at.length();
    });
  }
}
