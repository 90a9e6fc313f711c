import {
  DepthTexture,
  LessEqualCompare,
  LinearFilter,
  Matrix4,
  OrthographicCamera,
  RedFormat,
  type Scene,
  type Vector3,
  type WebGLRenderer,
  WebGLRenderTarget,
} from "three";
import type { Lighting } from "./lighting";

const TEXELS = 512;
const TO_UNIT_CUBE = new Matrix4().makeScale(0.5, 0.5, 0.5).setPosition(0.5, 0.5, 0.5);

/** A depth map of the lander, as the Sun sees it. */
export class Shadow {
  private readonly camera = new OrthographicCamera();
  private readonly target: WebGLRenderTarget;

  constructor(private readonly lighting: Lighting) {
    const depthTexture = new DepthTexture(TEXELS, TEXELS);
    depthTexture.compareFunction = LessEqualCompare;
    depthTexture.minFilter = depthTexture.magFilter = LinearFilter;
    this.target = new WebGLRenderTarget(TEXELS, TEXELS, { depthTexture, format: RedFormat });
    lighting.uniforms.uShadowMap.value = depthTexture;
  }

  /** Covers a ball, whose centre is relative to the camera. */
  aim(centreM: Vector3, radiusM: number, up: Vector3): void {
    const { camera } = this;
    const { uSun, uShadowFrom, uShadowSpan } = this.lighting.uniforms;
    camera.left = camera.bottom = camera.near = -radiusM;
    camera.right = camera.top = camera.far = radiusM;
    camera.updateProjectionMatrix();
    camera.position.set(0, 0, 0);
    camera.up.copy(up);
    camera.lookAt(-uSun.value.x, -uSun.value.y, -uSun.value.z);
    camera.position.copy(centreM);
    camera.updateMatrixWorld();
    uShadowFrom.value.multiplyMatrices(TO_UNIT_CUBE, camera.projectionMatrix);
    uShadowFrom.value.multiply(camera.matrixWorldInverse);
    uShadowSpan.value = 2 * radiusM;
  }

  render(renderer: WebGLRenderer, casters: Scene): void {
    renderer.setRenderTarget(this.target);
    renderer.clear();
    renderer.render(casters, this.camera);
    renderer.setRenderTarget(null);
  }

  release(): void {
    this.target.dispose();
  }
}
