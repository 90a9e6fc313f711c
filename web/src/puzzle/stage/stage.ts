import { listenToPointers } from "../../canvas/gestures";
import { Pen } from "../../canvas/pen";
import { Surface } from "../../canvas/surface";
import { Viewport } from "../../canvas/viewport";
import { iconButton } from "../../design/buttons";
import { el, setText } from "../../design/dom";
import type { Mode } from "../modes/mode";
import type { Ground, Point } from "../types";
import { paintGround, paintRulers, paintSky } from "./scenery";

const ZOOM_STEP = 1.5;
const PAN_PX = 60;
const PANS: Record<string, Point> = {
  KeyW: [0, PAN_PX],
  KeyA: [PAN_PX, 0],
  KeyS: [0, -PAN_PX],
  KeyD: [-PAN_PX, 0],
};

/** The map, with whatever the mode draws on it. */
export class Stage {
  readonly root: HTMLElement;
  readonly view: Viewport;
  private readonly surface: Surface;

  constructor(
    map: Point,
    mode: () => Mode,
    private readonly redraw: () => void,
  ) {
    this.view = new Viewport(map);
    this.surface = new Surface("The level", "map", () => {
      this.view.sizePx = this.surface.size;
      redraw();
    });
    const pointed = el("span", "pointed");
    listenToPointers(this.surface, this.view, mode, (place) => {
      setText(pointed, place ? `x ${Math.round(place[0])}  y ${Math.round(place[1])}` : "");
      redraw();
    });
    const tools = el(
      "div",
      "zoom panel",
      iconButton("Zoom out", "minus", () => this.press("-"), "−"),
      iconButton("Zoom in", "add", () => this.press("+"), "+"),
      iconButton("Whole map", "frame", () => this.press("0"), "0"),
    );
    this.root = el("div", "stage", this.surface.canvas, el("div", "corner", pointed, tools));
  }

  /** Whether the key was one of the stage's. */
  press(key: string, code = ""): boolean {
    const pan = PANS[code];
    if (pan) this.view.pan(pan);
    else if (key === "+" || key === "=") this.view.zoom(ZOOM_STEP);
    else if (key === "-") this.view.zoom(1 / ZOOM_STEP);
    else if (key === "0" || code === "KeyF") this.view.fit();
    else return false;
    this.redraw();
    return true;
  }

  paint(mode: Mode, ground: Ground): void {
    const context = this.surface.cleared();
    if (!context) return;
    const pen = new Pen(context, (place) => this.view.toPx(place));
    paintSky(pen, this.view);
    mode.paintAir?.(pen);
    paintGround(pen, this.view, mode.ground ?? ground);
    paintRulers(pen, this.view);
    mode.paint(pen);
  }
}
