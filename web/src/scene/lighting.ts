import {
  CustomBlending,
  DoubleSide,
  type IUniform,
  Matrix4,
  OneFactor,
  OneMinusSrcAlphaFactor,
  ShaderMaterial,
  type Texture,
  Vector3,
  ZeroFactor,
} from "three";
import { grainTexture, pebbleTexture } from "./grain";
import light from "./shaders/light.glsl?raw";
import shadow from "./shaders/shadow.glsl?raw";

export interface Shading {
  vertex: string;
  fragment: string;
  uniforms?: Record<string, IUniform>;
  defines?: Record<string, string | number>;
  /** Blends premultiplied colour over the picture, so an alpha of 0 adds light. */
  blended?: boolean;
  twoSided?: boolean;
}

/** The values that all shaders share (see light.glsl and shadow.glsl), and their materials. */
export class Lighting {
  readonly uniforms = {
    uEye: { value: new Vector3() },
    uSun: { value: new Vector3(1, 0, 0) },
    uRadius: { value: 1 },
    uScaleHeight: { value: 1 },
    uOpacity: { value: 0 },
    uExposure: { value: 1 },
    uAlbedo: { value: 1 },
    uSoil: { value: new Vector3() },
    uFireAt: { value: new Vector3() },
    uFire: { value: new Vector3() },
    uClock: { value: 0 },
    uPixelRatio: { value: 1 },
    uGrain: { value: grainTexture() },
    uPebbles: { value: pebbleTexture() },
    uShadowMap: { value: null as Texture | null },
    uShadowFrom: { value: new Matrix4() },
    uShadowSpan: { value: 1 },
  };
  private readonly materials: ShaderMaterial[] = [];

  material(shading: Shading): ShaderMaterial {
    const material = new ShaderMaterial({
      vertexShader: light + shading.vertex,
      fragmentShader: light + shadow + shading.fragment,
      uniforms: { ...this.uniforms, ...shading.uniforms },
      defines: shading.defines ?? {},
    });
    if (shading.twoSided) material.side = DoubleSide;
    if (shading.blended) {
      material.transparent = true;
      material.depthWrite = false;
      material.blending = CustomBlending;
      material.blendSrc = OneFactor;
      material.blendDst = OneMinusSrcAlphaFactor;
      material.blendSrcAlpha = ZeroFactor;
      material.blendDstAlpha = OneFactor;
    }
    this.materials.push(material);
    return material;
  }

  /** Frees the GPU's copies. They are made again if they are drawn with. */
  release(): void {
    for (const material of this.materials) material.dispose();
    this.uniforms.uGrain.value.dispose();
    this.uniforms.uPebbles.value.dispose();
  }
}
