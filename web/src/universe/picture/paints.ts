import {
  Data3DTexture,
  type IUniform,
  LinearFilter,
  RepeatWrapping,
  type ShaderMaterial,
} from "three";
import type { Lighting } from "../../scene/lighting";
import { scatter } from "../../scene/scatter";
import view from "../shaders/view.glsl?raw";

const NOISE_SIDE = 64;

/** What is drawn before what, at the far plane. The planet's air has 1. */
export const ORDER = { galaxy: -300, stars: -200, behind: -100, inFront: 100 };

function noiseTexture(): Data3DTexture {
  const bytes = new Uint8Array(4 * NOISE_SIDE ** 3).map((_, at) => 256 * scatter(at, 7));
  const texture = new Data3DTexture(bytes, NOISE_SIDE, NOISE_SIDE, NOISE_SIDE);
  texture.wrapS = texture.wrapT = texture.wrapR = RepeatWrapping;
  texture.minFilter = texture.magFilter = LinearFilter;
  texture.needsUpdate = true;
  return texture;
}

/** Makes the materials of what is far away. */
export class Paints {
  private readonly uNoise = { value: noiseTexture() };

  constructor(private readonly lighting: Lighting) {}

  material(vertex: string, fragment: string, own: Record<string, IUniform>): ShaderMaterial {
    const uniforms = { uNoise: this.uNoise, ...own };
    return this.lighting.material({ vertex: view + vertex, fragment, uniforms, blended: true });
  }
}
