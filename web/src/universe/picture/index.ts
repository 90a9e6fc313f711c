import type { World } from "../../engine/types";
import { Lighting } from "../../scene/lighting";
import { Quality } from "../../scene/quality";
import { Stage } from "../../scene/stage";
import type { Atlas } from "../atlas";
import type { Camera } from "../camera";
import { Lens } from "../lens";
import { GalaxyGlow } from "./galaxy";
import { Globes } from "./globes";
import { Orbs } from "./orbs";
import { Paints } from "./paints";
import { openness, type Sighting, sight } from "./sightings";
import { Starfield } from "./starfield";

/** What the engine makes once for the picture. */
export interface Scenery {
  map: Uint8Array;
  beacons: Float32Array;
  moon: World;
}

/** All that is drawn in 3D, on the flight view's stage. */
export class Picture {
  readonly lens = new Lens();
  readonly quality = new Quality();
  readonly globes: Globes;
  sightings: Sighting[] = [];
  private readonly lighting = new Lighting();
  private readonly stage: Stage;
  private readonly glow: GalaxyGlow;
  private readonly starfield: Starfield;
  private readonly orbs: Orbs;

  constructor(
    canvas: HTMLCanvasElement,
    engine: WebAssembly.Module,
    private readonly atlas: Atlas,
    { map, beacons, moon }: Scenery,
  ) {
    const { lighting, lens } = this;
    const stage = new Stage(canvas, lighting);
    const paints = new Paints(lighting);
    this.stage = stage;
    this.glow = new GalaxyGlow(stage, paints, map);
    this.starfield = new Starfield(stage, paints, lens, beacons);
    this.orbs = new Orbs(stage, paints);
    this.globes = new Globes(stage, lighting, engine, atlas, moon);
    stage.look(lens.attitude, 1, 1);
    canvas.addEventListener("webglcontextlost", () => {
      for (const part of [this.glow, this.globes, stage, lighting]) part.release();
    });
  }

  /** Everything but the rendering. */
  arrange(camera: Camera): void {
    const { stage, lens, atlas, globes, quality } = this;
    stage.fit(quality.mostPixels);
    lens.aim(camera, atlas.entry.extent_m, stage.width, stage.height, stage.camera.fov);
    globes.keepAbove(lens);
    this.sightings = sight(atlas, lens);
    globes.arrange(this.sightings, lens, quality, camera.spot.isLander === true);
    const { starlight, shown } = globes;
    this.glow.arrange(lens, lens.eyeM.clone().sub(atlas.galaxyM()), starlight);
    this.starfield.arrange(atlas, lens, starlight);
    this.orbs.arrange(this.sightings, shown, atlas, lens, openness(atlas, lens));
  }

  render(): void {
    this.glow.render();
    this.stage.render();
  }
}
