import { MathUtils } from "three";
import type { Aids, Frame, GroundFile, Vector, World } from "../engine/types";
import { AidOverlay } from "./aids/overlay";
import { type CameraMode, CameraRig } from "./camera";
import { Landscape } from "./ground/landscape";
import { GroundPainter } from "./ground/painter";
import { groundAlong } from "./ground/sight";
import type { Outlook } from "./ground/store";
import { Lander } from "./lander/lander";
import { Lighting } from "./lighting";
import { Quality } from "./quality";
import { Sky } from "./sky/sky";
import type { Daylight } from "./sky/sun";
import { Stage } from "./stage";

export type { CameraMode, Daylight };

export interface SceneStats {
  drawCalls: number;
  triangles: number;
  chunks: number;
  /** Chunks that the picture is waiting for, whether to be built or to be sharpened. */
  missingChunks: number;
  quality: number;
  /** Main-thread ms in the last draw(), without the renderer's render call. */
  ownWorkMs: number;
}

/** The 3D view of a flight. */
export class FlightScene {
  cameraMode: CameraMode = "chase";
  daylight: Daylight = "morning";
  readonly stats: SceneStats = {
    drawCalls: 0,
    triangles: 0,
    chunks: 0,
    missingChunks: 6,
    quality: 0,
    ownWorkMs: 0,
  };

  private readonly lighting = new Lighting();
  private readonly quality = new Quality();
  private readonly rig = new CameraRig();
  private readonly listening = new AbortController();
  private readonly stage: Stage;
  private readonly sky: Sky;
  private readonly painter: GroundPainter;
  private readonly lander: Lander;
  private readonly overlay: AidOverlay;
  private readonly outlook: Outlook;
  private world: World | null = null;
  private landscape: Landscape | null = null;
  /** Worlds are opened one at a time, in the order that they were set. */
  private opening: Promise<unknown> = Promise.resolve();
  private lost = false;

  /** Throws if WebGL 2 is missing. Recovers from a lost context by itself, and tells onContext. */
  constructor(
    private readonly canvas: HTMLCanvasElement,
    private readonly engine: WebAssembly.Module,
    onContext: (lost: boolean) => void,
  ) {
    this.stage = new Stage(canvas, this.lighting);
    this.sky = new Sky(this.stage, this.lighting);
    this.painter = new GroundPainter(this.stage, this.lighting);
    this.lander = new Lander(this.stage, this.lighting, this.painter.marks);
    this.overlay = new AidOverlay(this.stage, this.lighting);
    this.stage.warmUp();
    const { eyeM, gaze } = this.rig;
    this.outlook = { eyeM, gaze, focusM: this.lander.pose.feetM, cosine: 0, detail: 1 };

    const onChange = (lost: boolean) => () => {
      this.lost = lost;
      // Now, while it is harmless: a new context would object to freeing the old one's objects.
      if (lost) this.release();
      onContext(lost);
    };
    const { signal } = this.listening;
    canvas.addEventListener("webglcontextlost", onChange(true), { signal });
    canvas.addEventListener("webglcontextrestored", onChange(false), { signal });
  }

  /** Clockwise from north: the way that is "forward" on screen, which the controls steer by. */
  get headingRad(): number {
    return this.rig.headingRad;
  }

  /**
   * A new flight. Keeps its chunks if the ground is the same as before, so restarts are instant.
   * Rejects with a clear message on a bad colour map.
   */
  setWorld(world: World, files: readonly GroundFile[]): Promise<void> {
    const opened = this.opening.then(() => this.open(world, files));
    this.opening = opened.catch(() => {});
    return opened;
  }

  private async open(world: World, files: readonly GroundFile[]): Promise<void> {
    const old = this.landscape;
    const landscape = await Landscape.open(this.engine, world, files, old);
    if (this.listening.signal.aborted) return landscape === old ? undefined : landscape.dispose();
    if (landscape !== old) {
      this.painter.clear();
      old?.dispose();
      this.lighting.uniforms.uSoil.value.set(0, 0, 0);
    }
    // Not sooner, when the canvas may not be in the page yet.
    this.canvas.after(this.overlay.marks.root);
    this.landscape = landscape;
    this.world = world;
    this.sky.setWorld(world, landscape.ground.core_radius_m());
    this.lander.pose.reset();
    this.rig.reset();
    this.stats.missingChunks = Math.max(this.stats.missingChunks, 1);
  }

  /**
   * `frame` is already interpolated. `elapsedS` is the real time since the last call, for the
   * camera and for effects, which play on after the last frame. Follows the canvas's CSS size.
   */
  draw(frame: Frame, elapsedS: number): void {
    this.quality.observe(elapsedS);
    this.update(frame, elapsedS);
    this.stats.drawCalls = 0;
    if (!this.world || this.lost) return;
    this.stage.render();
    const { calls, triangles } = this.stage.renderer.info.render;
    this.stats.drawCalls = calls;
    this.stats.triangles = triangles;
  }

  /** Everything in draw() but the rendering: for the benchmark, and for tests that wait. */
  update(frame: Frame, elapsedS: number): void {
    const { world, landscape, stage, lander, painter, quality, stats } = this;
    if (!world || !landscape) return;
    const startMs = performance.now();
    stage.fit(quality.mostPixels);
    this.sky.turn(world, frame, this.daylight);
    lander.follow(world, frame, elapsedS);
    this.moveCamera(landscape, elapsedS);
    this.sky.expose();
    this.sky.showBodies(world, frame);

    const { store } = landscape;
    const { heightM, distanceM } = this.rig;
    this.outlook.cosine = stage.cornerCosine;
    this.outlook.detail = quality.detail * painter.thrift;
    store.update(this.outlook, 0.5 + 0.03 * Math.min(heightM, lander.pose.heightM + distanceM));
    painter.arrange(store, lander.pose.groundM, quality);
    painter.mark(world, heightM);
    store.sharpen();
    lander.arrange(world, frame, landscape.ground, quality.particles);
    this.overlay.arrange(frame, lander.subject.middleM, landscape);

    stats.chunks = store.held;
    stats.missingChunks = Math.max(store.missing + store.blurred.length, store.lags ? 1 : 0);
    stats.quality = quality.level;
    stats.ownWorkMs = performance.now() - startMs;
  }

  private moveCamera(landscape: Landscape, elapsedS: number): void {
    const { rig, stage } = this;
    const { uEye, uSun } = this.lighting.uniforms;
    rig.mode = this.cameraMode;
    const fovRad = MathUtils.degToRad(stage.camera.fov);
    rig.update(this.lander.subject, landscape, uSun.value, fovRad, elapsedS);
    uEye.value.copy(rig.eyeM);
    stage.look(rig.attitude, rig.distanceM, rig.heightM);
  }

  /** For the frames to come. It draws all that it is given, so give it the feed's `shown`. */
  showAids(aids: Aids | null): void {
    this.overlay.aids = aids;
  }

  /** The planet-fixed point of the ground under a pixel of the last frame, or null for sky. */
  pick(clientX: number, clientY: number): Vector | null {
    if (!this.landscape) return null;
    const { lens } = this.overlay;
    const { left, top } = this.canvas.getBoundingClientRect();
    const ray = lens.rayThrough(clientX - left, clientY - top);
    return groundAlong(lens.eyeM, ray, this.landscape)?.toArray() ?? null;
  }

  orbit(yawRad: number, pitchRad: number): void {
    this.rig.orbit(yawRad, pitchRad);
  }

  /** Above 1 moves away, from a few metres out to the whole planet. */
  zoom(factor: number): void {
    this.rig.zoom(factor);
  }

  /** A number from 0 to 1 fixes the quality; null adapts it to the frame rate. */
  fixQuality(quality: number | null): void {
    this.quality.fix(quality);
  }

  private release(): void {
    this.painter.release();
    this.landscape?.store.release();
    this.stage.release();
    this.lighting.release();
  }

  dispose(): void {
    this.listening.abort();
    this.overlay.marks.root.remove();
    this.release();
    this.landscape?.dispose();
    this.landscape = this.world = null;
    this.stage.renderer.dispose();
  }
}
