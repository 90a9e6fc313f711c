import { svg } from "../design/dom";
import { AID_COLOURS, AID_STROKES, type AidName, GLYPHS, type Glyph } from "./palette";

const END_GLYPHS: Record<AidName, Glyph> = {
  coast: "impact",
  last_burn: "last_burn",
  hardest_braking: "stop",
  nearest_landing: "landing",
};

/** A sample of an aid as it is drawn: a stretch of its line, and the mark at the end. */
export function swatch(name: AidName): SVGSVGElement {
  const lowered = name === "nearest_landing" ? 5 : 0;
  const node = svg(
    "svg",
    { class: "swatch", viewBox: "-32 -10 42 20", stroke: AID_COLOURS[name], "aria-hidden": "true" },
    svg("path", { d: GLYPHS[END_GLYPHS[name]], transform: `translate(0 ${lowered})` }),
  );
  if (name === "last_burn") return node;
  const { width, dash, gap } = AID_STROKES[name];
  const dashes = gap > 0 ? `${0.7 * dash} ${0.7 * gap}` : "none";
  const line = { d: "M-31 0h21", "stroke-linecap": "butt", "stroke-dasharray": dashes };
  node.append(svg("path", { ...line, "stroke-width": String(width) }));
  return node;
}
