import {
  type BufferGeometry,
  type Object3D,
  PerspectiveCamera,
  type Quaternion,
  Scene,
  Vector4,
  WebGLRenderer,
} from "three";
import type { Lighting } from "./lighting";
import { Shadow } from "./shadow";

/** A scene whose objects are placed by `matrixWorld`, relative to the camera. */
function layer(): Scene {
  const scene = new Scene();
  scene.matrixWorldAutoUpdate = false;
  return scene;
}

/**
 * The renderer and its passes. One depth buffer cannot span a metre to a planet, so near things
 * get the front half of its range and far things the back half, each with its own projection.
 */
export class Stage {
  /** It stays at the origin; the world is placed about it in double precision. */
  readonly camera = new PerspectiveCamera();
  readonly near = layer();
  readonly far = layer();
  /** Blended over everything else, with the near projection. */
  readonly effects = layer();
  /** Over that. It spans both passes, so its shaders work out their own depths. */
  readonly overlay = layer();
  readonly casters = layer();
  readonly shadow: Shadow;
  readonly renderer: WebGLRenderer;
  /** The depths at which the near pass starts and ends, and then the far pass. */
  readonly passDepths = new Vector4();
  /** Of the canvas, in CSS pixels. */
  width = 1;
  height = 1;
  /** The depth at which the near pass gives way to the far one. */
  splitM = 2000;
  private readonly geometries: BufferGeometry[] = [];
  private readonly gl: WebGL2RenderingContext;

  constructor(
    private readonly canvas: HTMLCanvasElement,
    private readonly lighting: Lighting,
  ) {
    const options: WebGLContextAttributes = { alpha: false, powerPreference: "high-performance" };
    const context = canvas.getContext("webgl2", options);
    if (!context) throw new Error("this browser does not offer WebGL 2");
    this.gl = context;
    this.renderer = new WebGLRenderer({ canvas, context });
    this.renderer.autoClear = false;
    this.renderer.info.autoReset = false;
    this.shadow = new Shadow(lighting);
  }

  /** Adds an object for good. */
  add<T extends Object3D & { geometry: BufferGeometry }>(to: Scene, object: T): T {
    object.frustumCulled = false;
    object.matrixAutoUpdate = false;
    object.matrixWorldAutoUpdate = false;
    this.geometries.push(object.geometry);
    to.add(object);
    return object;
  }

  /** Follows the canvas's CSS size, with at most `mostPixels` pixels. */
  fit(mostPixels: number): void {
    const width = Math.max(this.canvas.clientWidth, 1);
    const height = Math.max(this.canvas.clientHeight, 1);
    this.width = width;
    this.height = height;
    const ratio = Math.min(devicePixelRatio, 2, Math.sqrt(mostPixels / (width * height)));
    const across = Math.max(Math.round(width * ratio), 1);
    const down = Math.max(Math.round(height * ratio), 1);
    if (this.canvas.width !== across || this.canvas.height !== down) {
      this.renderer.setSize(across, down, false);
    }
    this.lighting.uniforms.uPixelRatio.value = ratio;
    this.camera.aspect = width / height;
    // Upright screens see more from top to bottom, or they would see too little across.
    const fovDeg = Math.min(Math.max(52 / this.camera.aspect ** 0.5, 50), 70);
    // Very wide ones see less, or their sides would be stretched and hold too many chunks.
    this.camera.fov = Math.min(fovDeg, (Math.atan(1.05 / this.camera.aspect) * 360) / Math.PI);
  }

  /** Turns the camera, which is this far from the lander and this high above the ground. */
  look(attitude: Quaternion, distanceM: number, heightM: number): void {
    this.camera.quaternion.copy(attitude);
    this.camera.updateMatrixWorld();
    const nearestM = Math.max(0.02 * Math.min(distanceM, heightM), 0.25);
    this.splitM = Math.max(2000, 10 * nearestM);
    // The passes overlap a little, so that no pixel falls between them.
    this.passDepths.set(nearestM, 1.01 * this.splitM, this.splitM, 1e6 * this.splitM);
  }

  /** Of the angle from the picture's middle to its corner. */
  get cornerCosine(): number {
    const { fov, aspect } = this.camera;
    return Math.cos(Math.atan(Math.tan((fov * Math.PI) / 360) * Math.hypot(1, aspect)));
  }

  /** The angle that one pixel spans. */
  get pixelRad(): number {
    return (2 * Math.tan((this.camera.fov * Math.PI) / 360)) / this.canvas.height;
  }

  /** Starts on every shader now, so that the first flame or explosion does not stall a frame. */
  warmUp(): void {
    for (const scene of [this.near, this.effects, this.overlay])
      this.renderer.compile(scene, this.camera);
  }

  render(): void {
    const { renderer } = this;
    renderer.info.reset();
    this.shadow.render(renderer, this.casters);
    renderer.clear();
    const { x: nearFromM, y: nearToM, z: farFromM, w: farToM } = this.passDepths;
    this.pass(this.near, nearFromM, nearToM, 0);
    this.pass(this.far, farFromM, farToM, 0.5);
    this.pass(this.effects, nearFromM, nearToM, 0);
    this.gl.depthRange(0, 1);
    renderer.render(this.overlay, this.camera);
  }

  private pass(scene: Scene, nearM: number, farM: number, depthFrom: number): void {
    this.camera.near = nearM;
    this.camera.far = farM;
    this.camera.updateProjectionMatrix();
    this.gl.depthRange(depthFrom, depthFrom + 0.5);
    this.renderer.render(scene, this.camera);
  }

  /** Frees the GPU's copies. They are made again if they are drawn. */
  release(): void {
    for (const geometry of this.geometries) geometry.dispose();
    this.shadow.release();
  }
}
