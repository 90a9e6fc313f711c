import {
  DataTexture,
  LinearFilter,
  MathUtils,
  Matrix3,
  Mesh,
  NoBlending,
  Vector3,
  WebGLRenderTarget,
} from "three";
import { Chart } from "../../engine/generated/engine";
import { screenTriangle } from "../../scene/sheet";
import type { Stage } from "../../scene/stage";
import type { Lens } from "../lens";
import backdropFragment from "../shaders/backdrop.frag?raw";
import galaxyFragment from "../shaders/galaxy.frag?raw";
import screenVertex from "../shaders/screen.vert?raw";
import { LIGHT_YEAR_M } from "../units";
import { ORDER, type Paints } from "./paints";

export const MAP_SIDE = 384;
const UNIT_M = 1000 * LIGHT_YEAR_M;
/** The glow is soft and costly, so it is worked out on few pixels, and only when it has moved. */
const MOST_PIXELS = 500e3;

/** The galaxy's glow, behind everything else. */
export class GalaxyGlow {
  private readonly own = {
    uToGalaxy: { value: new Matrix3() },
    uFrom: { value: new Vector3() },
    uEdge: { value: Chart.galaxy_radius_m() / UNIT_M },
    uGain: { value: 1 },
  };
  private readonly target = new WebGLRenderTarget(1, 1, { depthBuffer: false });
  private readonly glow: Mesh;
  private readonly backdrop: Mesh;
  private painted = "";

  constructor(
    private readonly stage: Stage,
    paints: Paints,
    bytes: Uint8Array,
  ) {
    const map = new DataTexture(bytes, MAP_SIDE, MAP_SIDE);
    map.minFilter = map.magFilter = LinearFilter;
    map.needsUpdate = true;
    const glow = paints.material(screenVertex, galaxyFragment, {
      ...this.own,
      uMap: { value: map },
    });
    glow.blending = NoBlending;
    this.glow = new Mesh(screenTriangle(), glow);
    this.glow.frustumCulled = false;
    const copy = paints.material(screenVertex, backdropFragment, {
      uPicture: { value: this.target.texture },
    });
    this.backdrop = stage.add(stage.far, new Mesh(screenTriangle(), copy));
    this.backdrop.renderOrder = ORDER.galaxy;
  }

  /** `eyeM` is from the galaxy's centre. `shown` is from 0 in daylight to 1. */
  arrange(lens: Lens, eyeM: Vector3, shown: number): void {
    const { uToGalaxy, uFrom, uGain, uEdge } = this.own;
    uToGalaxy.value.copy(lens.toView).transpose();
    const { x, y, z } = uFrom.value.copy(eyeM).divideScalar(UNIT_M);
    // Along the disc there is far more light than across it, and the eye adapts.
    const clear = Math.hypot(z, 0.3 * Math.max(Math.hypot(x, y) - 0.6 * uEdge.value, 0));
    uGain.value = shown * 0.075 * 24 ** MathUtils.smoothstep(Math.log(clear + 0.1), -2, 3.6);
    this.backdrop.visible = shown > 0;
  }

  /** Before the stage is rendered. */
  render(): void {
    const { renderer, camera } = this.stage;
    const { width, height } = renderer.domElement;
    const { uToGalaxy, uFrom, uGain } = this.own;
    const view = [...uToGalaxy.value.elements, ...uFrom.value, uGain.value, width, height];
    const key = view.map((part) => part.toFixed(4)).join();
    if (!this.backdrop.visible || key === this.painted) return;
    this.painted = key;
    const share = Math.min(Math.sqrt(MOST_PIXELS / (width * height)), 0.7);
    this.target.setSize(Math.ceil(share * width), Math.ceil(share * height));
    camera.updateProjectionMatrix();
    renderer.setRenderTarget(this.target);
    renderer.render(this.glow, camera);
    renderer.setRenderTarget(null);
  }

  /** After the graphics were lost. */
  release(): void {
    this.target.dispose();
    this.painted = "";
  }
}
