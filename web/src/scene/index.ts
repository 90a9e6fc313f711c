import type { Frame, GroundFile, World } from "../engine/types";

export type CameraMode = "chase" | "free" | "top";
export type Daylight = "sunrise" | "morning" | "noon" | "sunset";

export interface SceneStats {
  drawCalls: number;
  triangles: number;
  chunks: number;
  missingChunks: number;
  quality: number;
  /** Main-thread ms in the last draw(), without the renderer's render call. */
  ownWorkMs: number;
}

/** The 3D view of a flight. */
export class FlightScene {
  cameraMode: CameraMode = "chase";
  daylight: Daylight = "morning";
  /** Clockwise from north: the way that is "forward" on screen, which the controls steer by. */
  readonly headingRad: number = 0;
  readonly stats: SceneStats = {
    drawCalls: 0,
    triangles: 0,
    chunks: 0,
    missingChunks: 0,
    quality: 1,
    ownWorkMs: 0,
  };

  /** Throws if WebGL 2 is missing. Recovers from a lost context by itself, and tells onContext. */
  constructor(
    canvas: HTMLCanvasElement,
    _engine: WebAssembly.Module,
    _onContext: (lost: boolean) => void,
  ) {
    if (!canvas.getContext("webgl2")) throw new Error("WebGL 2 is not available");
  }

  async setWorld(_world: World, _files: readonly GroundFile[]): Promise<void> {}
  draw(_frame: Frame, _elapsedS: number): void {}
  update(_frame: Frame, _elapsedS: number): void {}
  orbit(_yawRad: number, _pitchRad: number): void {}
  zoom(_factor: number): void {}
  fixQuality(_quality: number | null): void {}
  dispose(): void {}
}
