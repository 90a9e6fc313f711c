import type { Point } from "../side/point";
import type { Spot } from "./atlas";
import type { UniverseView } from "./view";

export interface UniverseState {
  date: string;
  time_s: number;
  distance_m: number;
  followed: Spot;
  isFlying: boolean;
  /** The body that the planet renderer draws, and the chunks that it is waiting for. */
  globe: string | null;
  missingChunks: number;
  /** These are in CSS pixels, as they are drawn. */
  marks: { name: string; at: Point }[];
  lines: { name: string; pieces: Point[][] }[];
}

/** With `?test` in the address, the view's clock moves and it is drawn only when asked. */
export interface UniverseHook {
  /** Passes real time in frames of `frameS`, without drawing. */
  advance(seconds: number, frameS?: number): Promise<UniverseState>;
  draw(): void;
  digest(): Promise<string>;
  fixQuality(quality: number): void;
}

declare global {
  interface Window {
    universe: UniverseHook;
  }
}

export function installTestHook(view: UniverseView): void {
  const { session, picture, marks, tour } = view;
  session.budgetMs = Number.POSITIVE_INFINITY;
  window.universe = {
    async advance(seconds, frameS = 0.1) {
      const frames = Math.max(Math.round(seconds / frameS), 1);
      for (let frame = 0; frame < frames; frame++) {
        await session.advance(seconds / frames);
        view.arrange(seconds / frames);
      }
      const nameOf = (body: number) => session.atlas.roster[body]?.name ?? "";
      return {
        date: session.snapshot?.date ?? "",
        time_s: session.snapshot?.time_s ?? 0,
        distance_m: tour.camera.distanceM,
        followed: tour.camera.spot,
        isFlying: tour.camera.isFlying,
        globe: picture.globes.shown?.member.name ?? null,
        missingChunks: picture.globes.missingChunks,
        marks: marks.marks.map(({ name, at }) => ({ name, at })),
        lines: marks.lines
          .filter(({ shown }) => shown > 0)
          .map(({ body, pieces }) => ({ name: nameOf(body), pieces })),
      };
    },
    draw: () => view.draw(),
    digest: () => session.engine.call("digest"),
    fixQuality: (quality) => picture.quality.fix(quality),
  };
}
