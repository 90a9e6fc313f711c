import type { AidFeed } from "../aids/feed";
import { el, setFlag } from "../design/dom";
import { complain, toast } from "../design/toast";
import type { Frame, GroundFile, Vector, World } from "../engine/types";
import { FlightScene } from "../scene";
import { SideView } from "../side";
import type { Settings } from "../side/paint/dial";

/** The 3D scene and the side view, of which one shows. */
export class Pictures {
  readonly scene: FlightScene;
  readonly side: SideView;
  readonly canvases: readonly [scene: HTMLCanvasElement, side: HTMLCanvasElement];
  isSide = false;
  private prefersSide = false;
  private loaded: { world: World; files: readonly GroundFile[] } | null = null;

  constructor(engine: WebAssembly.Module, onContext: (lost: boolean) => void) {
    const canvas = el("canvas", { role: "img", "aria-label": "The lander and the planet" });
    this.scene = new FlightScene(canvas, engine, onContext);
    this.side = new SideView(engine);
    this.canvases = [canvas, this.side.canvas];
    this.side.canvas.hidden = true;
  }

  /** Clockwise from north: the way into the screen, which the controls steer by. */
  get headingRad(): number {
    return (this.isSide ? this.side : this.scene).headingRad;
  }

  /** `fresh` says that the world is new. The first screen is always in 3D. */
  async load(world: World, files: readonly GroundFile[], isTitle: boolean, fresh: boolean) {
    const loaded = fresh || !this.loaded ? { world, files } : this.loaded;
    this.loaded = loaded;
    if (fresh && !world.outline) await this.openScene(world, files);
    const isSide = world.outline !== null || (this.prefersSide && !isTitle);
    if (isSide) await this.side.setWorld(loaded.world, loaded.files);
    this.isSide = isSide;
  }

  async toggle(): Promise<void> {
    const { loaded } = this;
    if (!loaded) return;
    if (loaded.world.outline) return toast("A drawn world is flat, so it has only the side view.");
    this.prefersSide = !this.isSide;
    if (this.prefersSide) await this.side.setWorld(loaded.world, loaded.files);
    if (loaded === this.loaded) this.isSide = this.prefersSide;
  }

  /** Without `draw`, it does all but the rendering. */
  show(frame: Frame, feed: AidFeed, settings: Settings, elapsedS: number, draw: boolean): void {
    const { scene, side, isSide } = this;
    setFlag(this.canvases[0], "hidden", isSide);
    setFlag(side.canvas, "hidden", !isSide);
    scene.showAids(isSide ? null : feed.shown);
    if (isSide) {
      side.update(frame, feed.latest, elapsedS);
      if (draw) side.draw(feed.shown, settings);
    } else if (draw) scene.draw(frame, elapsedS);
    else scene.update(frame, elapsedS);
  }

  /** The planet-fixed ground at a place in the window. */
  pick(clientX: number, clientY: number): Vector | null {
    return (this.isSide ? this.side : this.scene).pick(clientX, clientY);
  }

  zoom(factor: number): void {
    (this.isSide ? this.side.camera : this.scene).zoom(factor);
  }

  /** The side view has nowhere to look round to, so it zooms. */
  look(yawRad: number, pitchRad: number): void {
    if (this.isSide) this.zoom(Math.exp(pitchRad));
    else this.scene.orbit(yawRad, pitchRad);
  }

  /** A colour map changes nothing in a flight, so a flight goes on without it. */
  private async openScene(world: World, files: readonly GroundFile[]): Promise<void> {
    try {
      await this.scene.setWorld(world, files);
    } catch (error) {
      if (!world.colour_map) throw error;
      await this.scene.setWorld({ ...world, colour_map: null }, files);
      complain(error);
    }
  }
}
