import {
  BufferAttribute,
  Group,
  MathUtils,
  Mesh,
  type ShaderMaterial,
  type Texture,
  Vector3,
  Vector4,
} from "three";
import { chunk_triangles } from "../../engine/generated/engine";
import type { World } from "../../engine/types";
import type { Lighting } from "../lighting";
import groundFragment from "../shaders/ground.frag?raw";
import groundVertex from "../shaders/ground.vert?raw";
import rockFragment from "../shaders/rock.frag?raw";
import rockVertex from "../shaders/rock.vert?raw";
import type { Stage } from "../stage";
import type { Chunk } from "./chunk";
import { scatterRocks } from "./rocks";
import type { ChunkStore } from "./store";

const ROCK_REACH_M = 70;
/** Stones belong to the level whose chunks are about this wide. */
const ROCK_CHUNK_M = 42;
/** A chunk is repainted when a texel spans more pixels than this. */
const MOST_BLUR = 2.2;
/** With the lander, its effects and the sky, a frame stays well within 250 draw calls. */
const MOST_DRAWS = 215;

const byBlur = (a: Chunk, b: Chunk) => b.blur - a.blur;
const offset = new Vector3();
const inView = new Vector3();

class ChunkMesh extends Mesh {
  chunk: Chunk | null = null;
}

/** Turns the store's cover into this frame's draw calls. */
export class GroundPainter {
  /** Set by the scene; see ground.frag. */
  readonly marks = {
    uPad: { value: new Vector4() },
    uCanopy: { value: new Vector4() },
    uScorch: { value: new Vector4() },
    uBelow: { value: new Vector4() },
    uCue: { value: 0 },
    uRelief: { value: 1 },
  };
  /** A factor on the detail, which falls when a wide picture needs too many draw calls. */
  thrift = 1;
  private wanted = 0;
  private readonly own = {
    uColours: { value: null as Texture | null },
    uNormals: { value: null as Texture | null },
    uCell: { value: new Vector4() },
    uRight: { value: new Vector3() },
    uGrainSpan: { value: 1 },
    uPebbleSpan: { value: 1 },
  };
  private readonly ground: ShaderMaterial;
  private readonly rock: ShaderMaterial;
  private readonly near = new Group();
  private readonly far = new Group();
  private readonly pool: ChunkMesh[] = [];
  /** All 16 sets of triangles in one buffer, and where each starts. */
  private triangles: BufferAttribute | null = null;
  private readonly starts = [0];
  private faceM = 1;

  constructor(
    private readonly stage: Stage,
    private readonly lighting: Lighting,
  ) {
    const uniforms = { ...this.marks, ...this.own };
    this.ground = lighting.material({ vertex: groundVertex, fragment: groundFragment, uniforms });
    this.rock = lighting.material({
      vertex: rockVertex,
      fragment: rockFragment,
      uniforms: { uRockReach: { value: ROCK_REACH_M } },
    });
    stage.near.add(this.near);
    stage.far.add(this.far);
  }

  /** Also lists the blurred chunks in the store, and takes the soil's colour near the lander. */
  arrange(store: ChunkStore, focusM: Vector3, mostTexels: number): void {
    const { splitM, pixelRad } = this.stage;
    const { uEye, uRadius, uAlbedo, uSoil } = this.lighting.uniforms;
    this.faceM = (Math.PI / 2) * uRadius.value;
    this.own.uGrainSpan.value = 800 * pixelRad;
    this.own.uPebbleSpan.value = this.faceM / 2 ** Math.round(Math.log2(this.faceM / 6));
    this.clear();
    store.blurred.length = 0;
    let below: Chunk | undefined;
    let belowM = Number.POSITIVE_INFINITY;

    for (let i = 0; i < store.drawCount; i++) {
      const entry = store.draws[i] ?? 0;
      const chunk = store.chunks[entry >> 4];
      if (!chunk) continue;
      const fromFocusM = chunk.originM.distanceTo(focusM);
      if (fromFocusM < belowM) {
        below = chunk;
        belowM = fromFocusM;
      }
      if (!this.sees(chunk)) continue;
      this.stitch(chunk, entry & 15);
      if (-inView.z - chunk.radiusM < 1.01 * splitM) this.place(this.near, chunk, false);
      if (-inView.z + chunk.radiusM > splitM) this.place(this.far, chunk, false);

      // Ground that is seen aslant is foreshortened, and needs fewer texels.
      const rangeM = Math.max(offset.length(), chunk.radiusM);
      const slant = Math.abs(offset.dot(chunk.originM)) / (rangeM * uRadius.value);
      const pixels = (1.4 * chunk.radiusM * Math.sqrt(0.3 + 0.7 * slant)) / (rangeM * pixelRad);
      chunk.blur = pixels / chunk.texels;
      if (chunk.blur > MOST_BLUR && chunk.texels < mostTexels) {
        const doublings = chunk.texels < 65 && chunk.blur > 2 * MOST_BLUR ? 4 : 2;
        chunk.wantedTexels = Math.min((chunk.texels - 1) * doublings + 1, mostTexels);
        store.blurred.push(chunk);
      }
    }
    store.blurred.sort(byBlur);
    const soil = below?.colourAt(0.5, 0.5, offset).multiplyScalar(uAlbedo.value);
    if (soil) uSoil.value.lerp(soil, uSoil.value.x > 0 ? 0.1 : 1);
    if (below && below.originM.distanceTo(uEye.value) < 1000) this.placeRocks(store);
    if (this.wanted > MOST_DRAWS) this.thrift = Math.max(0.9 * this.thrift, 0.3);
    else if (this.wanted < 0.6 * MOST_DRAWS) this.thrift = Math.min(1.01 * this.thrift, 1);
  }

  /** Places the pad, and fades the shading of a smooth planet as the camera comes down. */
  mark({ pad, has_terrain }: World, heightM: number): void {
    const { uPad, uRelief } = this.marks;
    if (pad) offset.fromArray(pad.position_m).sub(this.lighting.uniforms.uEye.value);
    uPad.value.set(offset.x, offset.y, offset.z, pad?.radius_m ?? 0);
    uRelief.value = has_terrain ? 1 : MathUtils.smoothstep(heightM, 800, 9000);
  }

  /** Frees the triangles that all chunks share, which only a geometry can do. */
  release(): void {
    const holder = this.pool[0]?.geometry;
    holder?.setIndex(this.triangles).dispose();
    holder?.setIndex(null);
    this.clear();
  }

  clear(): void {
    this.near.children.length = this.far.children.length = this.wanted = 0;
  }

  /** Leaves the chunk's origin in `offset` and `inView`. */
  private sees(chunk: Chunk): boolean {
    const { camera } = this.stage;
    offset.subVectors(chunk.originM, this.lighting.uniforms.uEye.value);
    inView.copy(offset).applyMatrix4(camera.matrixWorldInverse);
    const up = Math.tan((camera.fov * Math.PI) / 360);
    const across = up * camera.aspect;
    return (
      Math.abs(inView.x) + inView.z * across < chunk.radiusM * Math.sqrt(1 + across * across) &&
      Math.abs(inView.y) + inView.z * up < chunk.radiusM * Math.sqrt(1 + up * up)
    );
  }

  private stitch({ geometry }: Chunk, edgeMask: number): void {
    if (!this.triangles) {
      const sets = Array.from({ length: 16 }, (_, mask) => [...chunk_triangles(mask)]);
      for (const set of sets) this.starts.push((this.starts.at(-1) ?? 0) + set.length);
      this.triangles = new BufferAttribute(new Uint16Array(sets.flat()), 1);
    }
    const start = this.starts[edgeMask] ?? 0;
    geometry.setIndex(this.triangles);
    geometry.setDrawRange(start, (this.starts[edgeMask + 1] ?? 0) - start);
  }

  private placeRocks(store: ChunkStore): void {
    const level = Math.round(Math.log2(this.faceM / ROCK_CHUNK_M));
    for (const chunk of store.chunks) {
      if (chunk?.level !== level || !this.sees(chunk)) continue;
      if (offset.length() - chunk.radiusM > ROCK_REACH_M) continue;
      chunk.rocks ??= scatterRocks(chunk);
      this.place(this.near, chunk, true);
    }
  }

  private place(group: Group, chunk: Chunk, rocks: boolean): void {
    const mesh = this.pool[this.wanted++] ?? this.newMesh();
    mesh.chunk = rocks ? null : chunk;
    mesh.geometry = (rocks && chunk.rocks) || chunk.geometry;
    mesh.material = rocks ? this.rock : this.ground;
    mesh.matrixWorld.setPosition(offset);
    // Not `add`, which searches the old parent and sends events.
    group.children.push(mesh);
  }

  private newMesh(): ChunkMesh {
    const mesh = new ChunkMesh(undefined, this.ground);
    mesh.frustumCulled = mesh.matrixAutoUpdate = mesh.matrixWorldAutoUpdate = false;
    mesh.onBeforeRender = () => {
      const { chunk } = mesh;
      if (!chunk) return;
      const { own } = this;
      const sideM = this.faceM / 2 ** chunk.level;
      own.uColours.value = chunk.colours;
      own.uNormals.value = chunk.normals;
      own.uCell.value.set(chunk.address[3] % 4096, chunk.address[4] % 4096, sideM, chunk.texels);
      own.uRight.value.copy(chunk.right);
      this.ground.uniformsNeedUpdate = true;
    };
    this.pool.push(mesh);
    return mesh;
  }
}
