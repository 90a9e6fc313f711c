import type { Tick } from "../engine/runner";
import type { Aids, Frame, World } from "../engine/types";
import type { SceneStats } from "../scene";
import type { SideView } from "../side";
import type { Mode } from "./director";
import type { FlightView } from "./view";

export interface PageState {
  mode: Mode;
  frame: Frame;
  world: World;
  warp: number;
  headingRad: number;
  stats: SceneStats;
  aids: Aids | null;
  /** Null in the 3D view. */
  side: SideView["outlook"];
}

/** With `?test` in the address, the page's clock moves and its scene is drawn only when asked. */
export interface TestHook {
  /** Passes real time in frames of `frameS`, without drawing. */
  advance(seconds: number, frameS?: number): Promise<PageState>;
  draw(): PageState;
  /** Runs one frame's work on a state that the caller made up. */
  feed(tick: Tick, elapsedS: number): SceneStats;
  fixQuality(quality: number): void;
}

declare global {
  interface Window {
    downrange: TestHook;
  }
}

export function installTestHook(view: FlightView): void {
  const { director, pictures } = view;
  const { scene, side } = pictures;
  director.budgetMs = Number.POSITIVE_INFINITY;
  const state = (): PageState => {
    const { flight, mode, warp } = director;
    if (!flight) throw new Error("No flight has been started.");
    return {
      mode,
      warp,
      headingRad: pictures.headingRad,
      stats: scene.stats,
      frame: flight.tick.current,
      world: flight.world,
      aids: view.feed.shown,
      side: pictures.isSide ? side.outlook : null,
    };
  };
  window.downrange = {
    async advance(seconds, frameS = 0.1) {
      await director.settled();
      const frames = Math.max(Math.round(seconds / frameS), 1);
      for (let frame = 0; frame < frames; frame++) {
        await view.advance(seconds / frames);
        view.present(seconds / frames, false);
      }
      await director.settled();
      return state();
    },
    draw() {
      view.present(0, true);
      return state();
    },
    feed(tick, elapsedS) {
      if (director.flight) director.flight.tick = tick;
      director.paused = true;
      void view.advance(elapsedS);
      // Its answer is dropped, but costs what it does in a real flight.
      void director.engine.call("run", elapsedS, 1, director.budgetMs);
      view.present(elapsedS, false);
      return scene.stats;
    },
    fixQuality: (quality) => scene.fixQuality(quality),
  };
}
