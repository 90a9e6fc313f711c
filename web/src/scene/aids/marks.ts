import "./marks.css";
import { Vector3 } from "three";
import { AID_COLOURS, DANGER_COLOUR, GLYPHS } from "../../aids/palette";
import { el, setAttribute, setFlag, svg } from "../../design/dom";
import type { Vector } from "../../engine/types";
import { isHidden } from "../ground/sight";
import type { Planet } from "../vista";
import type { Lens } from "./lens";

/** Labels go in this order, to whichever side is still free. */
const KINDS = {
  target: ["Target", AID_COLOURS.target],
  crash: ["Braking hits", DANGER_COLOUR],
  last_burn: ["Last burn", AID_COLOURS.last_burn],
  impact: ["Impact", AID_COLOURS.coast],
  landing: ["Nearest landing", AID_COLOURS.nearest_landing],
  stop: ["Stop", AID_COLOURS.hardest_braking],
  periapsis: ["Periapsis", AID_COLOURS.coast],
  apoapsis: ["Apoapsis", AID_COLOURS.coast],
} as const;

export type MarkName = keyof typeof KINDS;

/** In CSS pixels. */
const LABEL = { height: 19, letter: 6.5, margin: 26 };
const GLYPH_REACH = 10;
/** The arrow to a target out of view keeps to an oval clear of the HUD: shares of the way out. */
const ARROW_REACH = { across: 0.45, up: 0.4, down: 0.88, downWhenUpright: 0.45 };
const ARROW = "M-8 0H8M2-6l6 6-6 6";

const inView = new Vector3();

function glyph(path: string): SVGSVGElement {
  const strokes = [svg("path", { class: "edge", d: path }), svg("path", { d: path })];
  return svg("svg", { viewBox: "-14 -14 28 28" }, ...strokes);
}

class Mark {
  readonly root: HTMLElement;
  readonly siteM = new Vector3();
  readonly labelWidth: number;
  isWanted = false;
  isShown = false;
  isBehind = false;
  /** From the picture's middle. */
  x = 0;
  y = 0;
  /** 1 for a label on the right, -1 on the left, 0 for none. */
  side = 0;

  constructor(name: MarkName) {
    const [label, colour] = KINDS[name];
    const attributes = { class: "aid-mark", "data-mark": name, hidden: "" };
    this.root = el("div", attributes, glyph(GLYPHS[name]), el("span", {}, label));
    this.root.style.color = colour;
    this.labelWidth = LABEL.margin + LABEL.letter * label.length;
  }

  /** To whole pixels of the screen, which keeps its text sharp. */
  moveTo(x: number, y: number): void {
    const ratio = devicePixelRatio;
    const sharpX = Math.round(x * ratio) / ratio;
    const sharpY = Math.round(y * ratio) / ratio;
    if (sharpX === this.x && sharpY === this.y) return;
    this.x = sharpX;
    this.y = sharpY;
    this.root.style.transform = `translate(${sharpX}px,${sharpY}px)`;
  }
}

/** Named places. They are elements over the canvas, so as to stay sharp when that is coarse. */
export class Marks {
  readonly root = el("div", { class: "aid-marks", "aria-hidden": "true" });
  private readonly byName = new Map<MarkName, Mark>();
  private readonly all: Mark[];
  private readonly arrow = glyph(ARROW);
  private arrowDeg = 0;
  private turn = 0;

  constructor(private readonly lens: Lens) {
    for (const name of Object.keys(KINDS) as MarkName[]) this.byName.set(name, new Mark(name));
    this.all = [...this.byName.values()];
    this.byName.get("target")?.root.append(this.arrow);
    this.root.append(...this.all.map(({ root }) => root).reverse());
  }

  set(name: MarkName, siteM: Vector | null | undefined): void {
    const mark = this.byName.get(name);
    if (!mark) return;
    mark.isWanted = Boolean(siteM);
    if (siteM) mark.siteM.fromArray(siteM);
  }

  /** `spared` is a disc that no mark covers: pixels from the middle, and its radius. */
  arrange(planet: Planet, spared: Vector3): void {
    const { all } = this;
    // Lines of sight are dear, so the marks take turns.
    const due = all[this.turn++ % all.length];
    for (const mark of all) {
      const wasShown = mark.isShown;
      mark.isShown = mark.isWanted && this.place(mark, spared);
      if (mark.isShown !== wasShown) setFlag(mark.root, "hidden", wasShown);
      if (!mark.isShown || (wasShown && mark !== due)) continue;
      mark.isBehind = isHidden(this.lens.eyeM, mark.siteM, planet);
      setAttribute(mark.root, "data-behind", mark.isBehind);
    }
    for (const mark of all) mark.side = 0;
    for (const mark of all) {
      if (!mark.isShown) continue;
      const first = this.likedSide(mark, spared);
      mark.side = this.hasRoom(mark, first) ? first : this.hasRoom(mark, -first) ? -first : 0;
      setAttribute(
        mark.root,
        "data-label",
        mark.side ? (mark.side > 0 ? "right" : "left") : "none",
      );
    }
  }

  /** Gives whether it is in the picture. */
  private place(mark: Mark, spared: Vector3): boolean {
    const { width, height } = this.lens;
    const { x, y, z: depthM } = this.lens.toView(inView.copy(mark.siteM));
    const isInside = Math.abs(x) < (depthM * width) / 2 && Math.abs(y) < (depthM * height) / 2;
    if (mark === this.byName.get("target")) {
      setAttribute(mark.root, "data-outside", !isInside);
      if (!isInside) {
        this.pointAt(mark, Math.atan2(y, x));
        return true;
      }
    }
    if (!isInside) return false;
    mark.moveTo(x / depthM, y / depthM);
    return (mark.x - spared.x) ** 2 + (mark.y - spared.y) ** 2 > spared.z ** 2;
  }

  private pointAt(mark: Mark, angleRad: number): void {
    const { width, height } = this.lens;
    const { across, up, down, downWhenUpright } = ARROW_REACH;
    const cos = Math.cos(angleRad);
    const sin = Math.sin(angleRad);
    const upright = sin < 0 ? up : height > width ? downWhenUpright : down;
    const reach = 0.5 / Math.hypot(cos / (across * width), sin / (upright * height));
    mark.moveTo(reach * cos, reach * sin);
    const degrees = Math.round((angleRad * 180) / Math.PI);
    if (degrees !== this.arrowDeg) this.arrow.style.rotate = `${degrees}deg`;
    this.arrowDeg = degrees;
  }

  /** Away from the lander when beside it, and away from the HUD when far out. */
  private likedSide({ x, y, labelWidth }: Mark, spared: Vector3): number {
    const isBeside =
      Math.abs(y - spared.y) < spared.z && Math.abs(x - spared.x) < spared.z + labelWidth;
    return (isBeside ? x < spared.x : x > 0.12 * this.lens.width) ? -1 : 1;
  }

  /** Whether a label on that side is clear of the edge, of other glyphs and of earlier labels. */
  private hasRoom(mark: Mark, side: number): boolean {
    const near = mark.x + side * (GLYPH_REACH + 4);
    const far = mark.x + side * mark.labelWidth;
    if (Math.abs(far) > this.lens.width / 2) return false;
    for (const other of this.all) {
      if (other === mark || !other.isShown || Math.abs(other.y - mark.y) > LABEL.height) continue;
      const left = other.x - (other.side < 0 ? other.labelWidth : GLYPH_REACH);
      const right = other.x + (other.side > 0 ? other.labelWidth : GLYPH_REACH);
      if (Math.max(near, far) > left && Math.min(near, far) < right) return false;
    }
    return true;
  }
}
