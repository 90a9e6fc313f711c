import { COLOURS } from "../../canvas/colours";
import { listenToPointers, type Pointing } from "../../canvas/gestures";
import { Pen, roundStep } from "../../canvas/pen";
import type { Point } from "../../canvas/point";
import { Surface } from "../../canvas/surface";
import { Viewport } from "../../canvas/viewport";
import { iconButton } from "../../design/buttons";
import { el } from "../../design/dom";
import { range } from "../wording";
import type { World } from "../world/world";
import { paintWorld } from "./features";

const ZOOM_STEP = 1.6;
const TAP_REACH_PX = 16;

export interface MapUse extends Pointing {
  tap?(place: Point, reachM: number): void;
}

/** A map that can be panned and zoomed, with whatever its screen draws on it. */
export class MapPane {
  readonly root: HTMLElement;
  readonly view: Viewport;
  private readonly surface: Surface;
  /** The world is drawn again only when it or the view of it changes. */
  private readonly backdrop = new Surface("", "backdrop", () => {});
  private painted: { world: World; view: string } | null = null;

  /** `dim` darkens the ground, from 0 to 1, so that what is on it stands out. */
  constructor(
    sizeM: number,
    use: MapUse,
    private readonly dim = 0.35,
  ) {
    const view = new Viewport([sizeM, sizeM]);
    this.view = view;
    this.surface = new Surface("Map of the arena", "overlay", () => {
      view.sizePx = this.surface.size;
    });
    listenToPointers(
      this.surface,
      view,
      () => use,
      () => {},
    );
    this.surface.onTap((at) => use.tap?.(view.toMap(at), TAP_REACH_PX / view.pixelsAMetre));
    const tools = el(
      "div",
      "zoom panel",
      iconButton("Zoom out", "minus", () => view.zoom(1 / ZOOM_STEP)),
      iconButton("Zoom in", "add", () => view.zoom(ZOOM_STEP)),
      iconButton("Whole map", "frame", () => view.fit()),
    );
    this.backdrop.canvas.ariaHidden = "true";
    this.root = el("div", "map-pane", this.backdrop.canvas, this.surface.canvas, tools);
  }

  /** Puts a place in the middle, with `spanM` across the shorter side. */
  show(place: Point, spanM: number): void {
    const { view } = this;
    if (Math.min(...view.sizePx) === 0) return;
    // From a fixed start, so that the same call gives the same view to the bit.
    view.fit();
    view.zoom(Math.min(...view.sizePx) / spanM / view.pixelsAMetre);
    const [[x, y], [left, top]] = [view.toPx(place), view.middlePx];
    view.pan([left - x, top - y]);
  }

  /** A pen for what goes on top. Null while the map is not in the page. */
  paint(world: World): Pen | null {
    const { view } = this;
    const toPx = (place: Point) => view.toPx(place);
    const seen = String([this.backdrop.size, toPx([0, 0]), view.pixelsAMetre, devicePixelRatio]);
    if (this.painted?.world !== world || this.painted.view !== seen) {
      const context = this.backdrop.cleared();
      if (context) {
        paintWorld(new Pen(context, toPx), world, view.pixelsAMetre, this.dim);
        this.paintScale(new Pen(context));
      }
      this.painted = { world, view: seen };
    }
    const context = this.surface.cleared();
    return context && new Pen(context, toPx);
  }

  private paintScale(pen: Pen): void {
    const { pixelsAMetre, sizePx } = this.view;
    if (sizePx[0] < 300) return;
    const lengthM = roundStep(50 / pixelsAMetre);
    const [right, y] = [16 + lengthM * pixelsAMetre, sizePx[1] - 14];
    pen.line(
      [
        [16, y - 5],
        [16, y],
        [right, y],
        [right, y - 5],
      ],
      { colour: COLOURS.ink, width: 1.5 },
    );
    pen.text([(16 + right) / 2, y - 10], range(lengthM), { colour: COLOURS.ink });
  }
}
