import {
  DynamicDrawUsage,
  Float32BufferAttribute,
  InstancedBufferAttribute,
  InstancedBufferGeometry,
  Mesh,
  Vector3,
  Vector4,
} from "three";
import type { Pose } from "../lander/pose";
import type { Lighting } from "../lighting";
import { scatter } from "../scatter";
import puffFragment from "../shaders/puff.frag?raw";
import puffVertex from "../shaders/puff.vert?raw";
import type { Stage } from "../stage";

const MOST = 256;

const column = (size: number) =>
  new InstancedBufferAttribute(new Float32Array(size * MOST), size).setUsage(DynamicDrawUsage);

/** Dust, smoke and fire: soft sprites, listed afresh each frame and drawn in one call. */
export class Puffs {
  /** Axes on the ground below the lander, in which puffs are placed. */
  readonly across = new Vector3();
  readonly along = new Vector3();
  private readonly up = new Vector3();
  private readonly places = column(4);
  private readonly tints = column(4);
  private readonly states = column(2);
  private readonly geometry = new InstancedBufferGeometry();
  private readonly floor = { value: new Vector4() };
  private readonly mesh: Mesh;
  private readonly at = new Vector3();

  constructor(
    stage: Stage,
    private readonly lighting: Lighting,
  ) {
    const corners = new Float32BufferAttribute([-1, -1, 0, 1, -1, 0, 1, 1, 0, -1, 1, 0], 3);
    this.geometry
      .setIndex([0, 1, 2, 0, 2, 3])
      .setAttribute("position", corners)
      .setAttribute("place", this.places)
      .setAttribute("tint", this.tints)
      .setAttribute("state", this.states);
    const shading = { vertex: puffVertex, fragment: puffFragment, blended: true };
    const material = lighting.material({ ...shading, uniforms: { uFloor: this.floor } });
    this.mesh = stage.add(stage.effects, new Mesh(this.geometry, material));
    this.mesh.renderOrder = 1;
  }

  begin(pose: Pose): void {
    const eyeM = this.lighting.uniforms.uEye.value;
    this.geometry.instanceCount = 0;
    this.mesh.visible = false;
    this.mesh.matrixWorld.setPosition(this.at.subVectors(pose.groundM, eyeM));
    pose.floor(eyeM, this.floor.value);
    this.up.copy(pose.groundNormal);
    this.across.set(0.6, 0.48, 0.64).cross(this.up).normalize();
    this.along.crossVectors(this.up, this.across);
  }

  /** `place` is across, along and up, then the radius. `seed` is a whole number. */
  add(place: Vector4, albedo: Vector3, opacity: number, heat: number, seed: number): void {
    const index = this.geometry.instanceCount;
    if (index === MOST || opacity < 0.004) return;
    const { x, y, z } = this.at
      .copy(this.across)
      .multiplyScalar(place.x)
      .addScaledVector(this.along, place.y)
      .addScaledVector(this.up, place.z);
    this.places.setXYZW(index, x, y, z, place.w);
    this.tints.setXYZW(index, albedo.x, albedo.y, albedo.z, opacity);
    this.states.setXY(index, heat, scatter(seed, 99));
    this.places.needsUpdate = this.tints.needsUpdate = this.states.needsUpdate = true;
    this.geometry.instanceCount++;
    this.mesh.visible = true;
  }
}
