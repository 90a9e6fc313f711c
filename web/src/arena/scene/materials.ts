import {
  ShaderMaterial,
  type ShaderMaterialParameters,
  type Texture,
  Vector2,
  Vector3,
  Vector4,
} from "three";
import { crowns, noise } from "./grain";
import air from "./shaders/air.glsl?raw";
import shadows from "./shaders/shadows.glsl?raw";

export const MOST_SHADOWS = 6;

/** Makes shaders that share one sky, one ground and one set of shadows. */
export class Materials {
  readonly uniforms = {
    uSizeM: { value: 1 },
    uSightM: { value: 1 },
    uTimeS: { value: 0 },
    uPixelRad: { value: 1 },
    uPoints: { value: new Vector2() },
    uPicture: { value: null as Texture | null },
    uNoise: { value: noise() },
    uCrowns: { value: crowns() },
    uWaterM: { value: 0 },
    /** The blind zone's centre and radius. */
    uZone: { value: new Vector3() },
    /** Each is a place and a heading. */
    uCasters: { value: Array.from({ length: MOST_SHADOWS }, () => new Vector4()) },
    uCasterCount: { value: 0 },
  };

  make(vertex: string, fragment: string, options: ShaderMaterialParameters = {}): ShaderMaterial {
    return new ShaderMaterial({
      ...options,
      defines: { MOST_SHADOWS, ...options.defines },
      uniforms: this.uniforms,
      vertexShader: air + vertex,
      fragmentShader: air + shadows + fragment,
    });
  }
}
