import {
  type BufferGeometry,
  DynamicDrawUsage,
  InstancedBufferGeometry,
  InstancedInterleavedBuffer,
  InterleavedBufferAttribute,
  type Material,
  Mesh,
} from "three";
import type { Place, Rgb } from "../protocol";

const ATTRIBUTES = ["aPlace", "aShape", "aPaint"];
const STRIDE = 4 * ATTRIBUTES.length;

/** Any number of one shape, in one draw. Each shader says what it makes of the twelve numbers. */
export class Instances {
  readonly mesh: Mesh<InstancedBufferGeometry>;
  private buffer: InstancedInterleavedBuffer;

  constructor(shape: BufferGeometry, material: Material) {
    const geometry = new InstancedBufferGeometry();
    [geometry.index, geometry.attributes] = [shape.index, { ...shape.attributes }];
    this.mesh = new Mesh(geometry, material);
    this.mesh.frustumCulled = false;
    this.buffer = this.attach(new Float32Array(64 * STRIDE));
    this.clear();
  }

  clear(): void {
    this.mesh.geometry.instanceCount = 0;
  }

  add(place: Place, extra: number, shape: readonly number[], colour: Rgb, finish: number): void {
    const at = STRIDE * this.mesh.geometry.instanceCount++;
    if (at === this.buffer.array.length) {
      const larger = new Float32Array(2 * at);
      larger.set(this.buffer.array);
      // Or three.js would keep to the count that the old buffer allowed.
      this.mesh.geometry.dispose();
      this.buffer = this.attach(larger);
    }
    const { array } = this.buffer;
    array.set(place, at);
    array[at + 3] = extra;
    array.set(shape, at + 4);
    for (const channel of [0, 1, 2] as const) array[at + 8 + channel] = colour[channel] / 255;
    array[at + 11] = finish;
    this.buffer.needsUpdate = true;
  }

  private attach(array: Float32Array): InstancedInterleavedBuffer {
    const buffer = new InstancedInterleavedBuffer(array, STRIDE);
    buffer.setUsage(DynamicDrawUsage);
    ATTRIBUTES.forEach((name, index) => {
      this.mesh.geometry.setAttribute(name, new InterleavedBufferAttribute(buffer, 4, 4 * index));
    });
    return buffer;
  }
}
