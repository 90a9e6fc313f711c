import {
  BufferAttribute,
  BufferGeometry,
  DataTexture,
  LinearFilter,
  LinearMipmapLinearFilter,
  Sphere,
  SRGBColorSpace,
  Vector3,
} from "three";
import type { Address, ChunkData } from "./messages";

export const VERTICES_A_SIDE = 33;

function texture(bytes: Uint8Array, texels: number): DataTexture {
  const map = new DataTexture(bytes, texels, texels);
  map.magFilter = LinearFilter;
  map.minFilter = LinearMipmapLinearFilter;
  map.generateMipmaps = true;
  map.anisotropy = 4;
  map.needsUpdate = true;
  return map;
}

/** A built chunk, ready for the GPU. Nothing is uploaded until it is first drawn. */
export class Chunk {
  readonly address: Address;
  readonly originM = new Vector3();
  readonly radiusM: number;
  /** Along its rows. */
  readonly right = new Vector3();
  readonly geometry = new BufferGeometry();
  readonly positionsM: Float32Array;
  colours: DataTexture;
  normals: DataTexture;
  texels: number;
  /** What its size on screen calls for next, and how many pixels a texel now spans. */
  wantedTexels = 0;
  blur = 0;
  /** Whether sharper textures are on order. */
  sharpening = false;
  /** Its loose stones, once they have been needed. */
  rocks: BufferGeometry | null = null;

  constructor(data: ChunkData) {
    this.address = data.address;
    this.originM.fromArray(data.boundsM);
    this.radiusM = data.boundsM[3] ?? 0;
    this.positionsM = data.positionsM;
    this.right.fromArray(data.positionsM, 3 * (16 * VERTICES_A_SIDE + 32)).normalize();
    this.geometry.setAttribute("position", new BufferAttribute(data.positionsM, 3));
    this.geometry.boundingSphere = new Sphere(new Vector3(), this.radiusM);
    this.texels = data.texels;
    this.colours = texture(data.colours, data.texels);
    this.colours.colorSpace = SRGBColorSpace;
    this.normals = texture(data.normals, data.texels);
  }

  get level(): number {
    return this.address[2];
  }

  repaint({ colours, normals, texels }: ChunkData): void {
    this.colours.dispose();
    this.normals.dispose();
    this.colours.image = { data: colours, width: texels, height: texels };
    this.normals.image = { data: normals, width: texels, height: texels };
    this.colours.needsUpdate = this.normals.needsUpdate = true;
    this.texels = texels;
    this.sharpening = false;
  }

  /** The linear colour at a place in it, each way from 0 to 1. */
  colourAt(right: number, up: number, out: Vector3): Vector3 {
    const last = this.texels - 1;
    const at = 4 * (Math.round(up * last) * this.texels + Math.round(right * last));
    out.fromArray(this.colours.image.data ?? [], at).divideScalar(255);
    return out.set(out.x ** 2.2, out.y ** 2.2, out.z ** 2.2);
  }

  /** Frees the GPU's copies. */
  release(): void {
    // The triangles are shared, and would be freed with it.
    this.geometry.setIndex(null);
    this.geometry.dispose();
    this.colours.dispose();
    this.normals.dispose();
    this.rocks?.dispose();
  }
}
