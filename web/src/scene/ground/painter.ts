import { Group, MathUtils, Mesh, type ShaderMaterial, type Texture, Vector3, Vector4 } from "three";
import type { World } from "../../engine/types";
import type { Lighting } from "../lighting";
import type { Quality } from "../quality";
import groundFragment from "../shaders/ground.frag?raw";
import groundVertex from "../shaders/ground.vert?raw";
import rockFragment from "../shaders/rock.frag?raw";
import rockVertex from "../shaders/rock.vert?raw";
import type { Stage } from "../stage";
import type { Chunk } from "./chunk";
import { scatterRocks } from "./rocks";
import type { ChunkStore } from "./store";
import { Triangles } from "./triangles";

const ROCK_REACH_M = 70;
/** Stones belong to the level whose chunks are about this wide. */
const ROCK_CHUNK_M = 42;
/** A chunk is repainted when a texel spans more pixels than this. */
const MOST_BLUR = 1.8;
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
  private readonly fine: ShaderMaterial;
  private readonly plain: ShaderMaterial;
  private ground: ShaderMaterial;
  private readonly rock: ShaderMaterial;
  private readonly near = new Group();
  private readonly far = new Group();
  private readonly pool: ChunkMesh[] = [];
  private readonly triangles = new Triangles();
  private faceM = 1;

  constructor(
    private readonly stage: Stage,
    private readonly lighting: Lighting,
  ) {
    const uniforms = { ...this.marks, ...this.own };
    const shading = { vertex: groundVertex, fragment: groundFragment, uniforms };
    this.ground = this.fine = lighting.material(shading);
    this.plain = lighting.material({ ...shading, defines: { PLAIN: 1 } });
    this.rock = lighting.material({
      vertex: rockVertex,
      fragment: rockFragment,
      uniforms: { uRockReach: { value: ROCK_REACH_M } },
    });
    stage.near.add(this.near);
    stage.far.add(this.far);
  }

  /** Also lists the blurred chunks in the store, and takes the soil's colour near the lander. */
  arrange(store: ChunkStore, focusM: Vector3, quality: Quality): void {
    const { splitM, pixelRad } = this.stage;
    const { uEye, uRadius, uAlbedo, uSoil } = this.lighting.uniforms;
    this.faceM = (Math.PI / 2) * uRadius.value;
    this.own.uGrainSpan.value = 800 * pixelRad;
    this.own.uPebbleSpan.value = this.faceM / 2 ** Math.round(Math.log2(this.faceM / 6));
    this.ground = quality.plain ? this.plain : this.fine;
    this.clear();
    store.blurred.length = 0;
    const mostTexels = Math.min(quality.mostTexels, store.mostTexels);
    let below: Chunk | undefined;
    let belowM = Number.POSITIVE_INFINITY;

    for (const entry of store.draws) {
      const chunk = store.chunks[entry >> 4];
      if (!chunk) continue;
      const fromFocusM = chunk.originM.distanceTo(focusM);
      if (fromFocusM < belowM) {
        below = chunk;
        belowM = fromFocusM;
      }
      if (!this.sees(chunk)) continue;
      // The ground that the feet may touch keeps all of its triangles.
      const squareRad = chunk.radiusM / 23 / Math.max(offset.length() - 0.7 * chunk.radiusM, 1);
      const spare = (quality.squarePixels * pixelRad) / squareRad;
      const underfoot = fromFocusM < chunk.radiusM + 3;
      this.triangles.stitch(chunk.geometry, entry & 15, underfoot ? 0 : Math.log2(spare));
      if (-inView.z - chunk.radiusM < 1.01 * splitM) this.place(this.near, chunk, false);
      if (-inView.z + chunk.radiusM > splitM) this.place(this.far, chunk, false);
      if (this.isBlurred(chunk, mostTexels)) store.blurred.push(chunk);
    }
    store.blurred.sort(byBlur);
    const soil = below?.colourAt(0.5, 0.5, offset).multiplyScalar(uAlbedo.value);
    if (soil) uSoil.value.lerp(soil, uSoil.value.x > 0 ? 0.04 : 1);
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

  release(): void {
    this.triangles.release();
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

  /** For a chunk that was just seen. Notes in it how blurred it is, and the remedy. */
  private isBlurred(chunk: Chunk, mostTexels: number): boolean {
    // Ground that is seen aslant is foreshortened, and needs fewer texels.
    const rangeM = Math.max(offset.length(), chunk.radiusM);
    const slant = Math.abs(offset.dot(chunk.originM)) / (rangeM * chunk.originM.length());
    const spanRad = (1.4 * chunk.radiusM * Math.sqrt(0.3 + 0.7 * slant)) / rangeM;
    chunk.blur = spanRad / this.stage.pixelRad / chunk.texels;
    const factor = chunk.texels < 65 && chunk.blur > 2 * MOST_BLUR ? 4 : 2;
    chunk.wantedTexels = Math.min((chunk.texels - 1) * factor + 1, mostTexels);
    return chunk.blur > MOST_BLUR && chunk.texels < mostTexels;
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
