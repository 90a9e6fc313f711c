import { MathUtils, Mesh, Quaternion, Vector3, Vector4 } from "three";
import type { Frame } from "../../engine/types";
import { NOZZLE_M, NOZZLE_RADIUS_M } from "../lander/model";
import { MIDDLE_M, type Pose } from "../lander/pose";
import type { Lighting } from "../lighting";
import flameFragment from "../shaders/flame.frag?raw";
import flameVertex from "../shaders/flame.vert?raw";
import { sheets } from "../sheet";
import type { Stage } from "../stage";

const ONE = new Vector3(1, 1, 1);
const at = new Vector3();
const turn = new Quaternion();

/** Glowing gas that streams down the y axis; see flame.vert and flame.frag. */
function stream(stage: Stage, lighting: Lighting, inner: Vector3, outer: Vector3) {
  const uniforms = {
    uShape: { value: new Vector4() },
    uBlaze: { value: new Vector3() },
    uAxis: { value: new Vector3() },
    uInner: { value: inner },
    uOuter: { value: outer },
  };
  const shading = { vertex: flameVertex, fragment: flameFragment, uniforms };
  const material = lighting.material({ ...shading, blended: true, twoSided: true });
  material.forceSinglePass = true;
  const mesh = stage.add(stage.effects, new Mesh(sheets(24, 20, [1, 0.5, 0]), material));
  mesh.renderOrder = 2;
  return { mesh, ...uniforms };
}

/** The engine's exhaust and the glow of a fast entry, and the light that they give. */
export class Flames {
  private readonly exhaust;
  private readonly sheath;

  constructor(
    stage: Stage,
    private readonly lighting: Lighting,
  ) {
    this.exhaust = stream(stage, lighting, new Vector3(0.8, 0.88, 1), new Vector3(1, 0.45, 0.14));
    this.sheath = stream(stage, lighting, new Vector3(1, 0.88, 0.62), new Vector3(1, 0.42, 0.32));
  }

  update(frame: Frame, pose: Pose): void {
    const { exhaust, sheath } = this;
    const { uEye, uFire, uFireAt } = this.lighting.uniforms;
    const flicker = 1 + 0.05 * Math.sin(61 * pose.clockS) + 0.04 * Math.sin(97 * pose.clockS);
    const power = Math.sqrt(pose.thrust) * flicker;
    // With no air to hold it in, the plume spreads and its diamonds go.
    const held = MathUtils.smoothstep(frame.density_kg_m3, 0, 0.006);
    const widthM = (0.5 + 0.6 * power) * (1.9 - 0.9 * held);
    exhaust.mesh.visible = pose.thrust > 0.003;
    exhaust.uShape.value.set(0.92 * NOZZLE_RADIUS_M, widthM, 1 + 6.5 * power * power ** 0.4, 0.7);
    exhaust.uBlaze.value.set(Math.min(1.6 * power, 0.35 + 0.45 * power), 0.55 * held, 1.6);
    exhaust.uAxis.value.copy(pose.axis);
    pose.place(NOZZLE_M + 0.03, uEye.value, exhaust.mesh.matrixWorld);
    pose.along(Math.max(-0.8, 0.35 - pose.heightM), uFireAt.value).sub(uEye.value);
    uFire.value.set(1, 0.62, 0.36).multiplyScalar(26 * pose.thrust * flicker);

    // Heating goes with the root of the density and the cube of the speed (Sutton and Graves).
    const heating = Math.sqrt(frame.density_kg_m3) * frame.airspeed_m_s ** 3;
    const heat = frame.outcome ? 0 : MathUtils.smoothstep(Math.log10(heating + 1), 7.5, 8.4);
    sheath.mesh.visible = heat > 0;
    if (heat === 0) return;
    const forward = sheath.uAxis.value.copy(pose.airVelocity).normalize();
    sheath.uShape.value.set(0, 3.5, 13, 0.26);
    sheath.uBlaze.value.set(0.85 * heat * flicker, 0, 3.2);
    pose.along(MIDDLE_M, at).addScaledVector(forward, 2.9).sub(uEye.value);
    turn.setFromUnitVectors(pose.axis, forward).multiply(pose.attitude);
    sheath.mesh.matrixWorld.compose(at, turn, ONE);
    if (heat < pose.thrust) return;
    uFireAt.value.copy(at);
    uFire.value.set(1, 0.4, 0.2).multiplyScalar(70 * heat * flicker);
  }
}
