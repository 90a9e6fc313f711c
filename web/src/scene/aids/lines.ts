import {
  Color,
  DynamicDrawUsage,
  Float32BufferAttribute,
  InstancedBufferGeometry,
  InstancedInterleavedBuffer,
  InterleavedBufferAttribute,
  LinearSRGBColorSpace,
  Mesh,
  Vector2,
  Vector3,
} from "three";
import type { Stroke } from "../../aids/palette";
import type { Lighting } from "../lighting";
import lineFragment from "../shaders/line.frag?raw";
import lineVertex from "../shaders/line.vert?raw";
import type { Stage } from "../stage";
import type { Lens } from "./lens";
import type { Paper } from "./pen";

const MOST = 1024;
/** See line.vert. */
const COLUMNS = { start: 4, end: 3, colour: 3, stroke: 3 };
const STRIDE = 13;

export interface Ink extends Stroke {
  colour: Color;
}

/** The shaders write colours as they are shown, so these stay as CSS has them. */
export function inkOf(css: string, stroke: Stroke): Ink {
  return { ...stroke, colour: new Color().setStyle(css, LinearSRGBColorSpace) };
}

/** Lines of constant width on screen, listed afresh each frame and drawn in one call. */
export class Lines implements Paper {
  ink = inkOf("#fff", { width: 1, dash: 1, gap: 0 });
  private readonly rows = new Float32Array(STRIDE * MOST);
  private readonly buffer = new InstancedInterleavedBuffer(this.rows, STRIDE);
  private readonly used = { start: 0, count: 0 };
  private readonly geometry = new InstancedBufferGeometry();
  private readonly mesh: Mesh;
  private readonly uniforms = {
    uHalfSize: { value: new Vector2() },
    uSpared: { value: new Vector3() },
  };

  constructor(stage: Stage, lighting: Lighting) {
    const corners = new Float32BufferAttribute([0, -1, 0, 1, -1, 0, 1, 1, 0, 0, 1, 0], 3);
    this.geometry.setIndex([0, 2, 1, 0, 3, 2]).setAttribute("position", corners);
    this.buffer.setUsage(DynamicDrawUsage);
    let offset = 0;
    for (const [name, size] of Object.entries(COLUMNS)) {
      this.geometry.setAttribute(name, new InterleavedBufferAttribute(this.buffer, size, offset));
      offset += size;
    }
    const uniforms = { ...this.uniforms, uPassDepths: { value: stage.passDepths } };
    const shading = { vertex: lineVertex, fragment: lineFragment, uniforms, blended: true };
    this.mesh = stage.add(stage.overlay, new Mesh(this.geometry, lighting.material(shading)));
  }

  /** `spared` is a disc that no line covers: pixels from the middle, and its radius. */
  begin(lens: Lens, spared: Vector3): void {
    this.geometry.instanceCount = 0;
    this.uniforms.uHalfSize.value.set(lens.width / 2, lens.height / 2);
    this.uniforms.uSpared.value.copy(spared);
  }

  piece(from: Vector3, to: Vector3, startsAt: number): void {
    const { rows, ink, geometry } = this;
    if (geometry.instanceCount === MOST) return;
    const at = STRIDE * geometry.instanceCount++;
    from.toArray(rows, at);
    rows[at + 3] = startsAt;
    to.toArray(rows, at + 4);
    ink.colour.toArray(rows, at + 7);
    rows[at + 10] = ink.width;
    rows[at + 11] = ink.dash;
    rows[at + 12] = ink.gap;
  }

  end(): void {
    const { buffer, used } = this;
    used.count = STRIDE * this.geometry.instanceCount;
    this.mesh.visible = used.count > 0;
    buffer.updateRanges[0] = used;
    buffer.needsUpdate = true;
  }
}
