export const AID_NAMES = ["coast", "last_burn", "hardest_braking", "nearest_landing"] as const;
export type AidName = (typeof AID_NAMES)[number];
export type PathName = Exclude<AidName, "last_burn">;

/** Colour is never the only difference: each has its own dashes and its own glyph too. */
export const AID_COLOURS: Record<AidName | "target", string> = {
  coast: "#7fd8ff",
  last_burn: "#ffd166",
  hardest_braking: "#ff9be0",
  nearest_landing: "#b4f279",
  target: "#ffffff",
};

/** For a path that ends badly. */
export const DANGER_COLOUR = "#ff6b5e";

export const AID_LABELS: Record<AidName | "target", string> = {
  coast: "Coasting path",
  last_burn: "Last burn",
  hardest_braking: "Hardest braking",
  nearest_landing: "Nearest landing",
  target: "Target",
};

/** In CSS pixels. A gap of 0 is a solid line. */
export interface Stroke {
  width: number;
  dash: number;
  gap: number;
}

export const AID_STROKES: Record<PathName, Stroke> = {
  coast: { width: 2, dash: 1, gap: 0 },
  hardest_braking: { width: 3, dash: 11, gap: 7 },
  nearest_landing: { width: 3.5, dash: 3.5, gap: 5.5 },
};

/** SVG strokes, within 10 of the place that they mark. */
export const GLYPHS = {
  impact: "M-5.5-5.5l11 11M5.5-5.5l-11 11",
  last_burn: "M0-7.5 7.5 0 0 7.5-7.5 0z",
  stop: "M-5-5H5V5H-5z",
  crash: "M0-8 8.5 7h-17zM0-2v3.5M0 4v.01",
  landing: "M-6.5-10h13L0 0zM-7 0H7",
  apoapsis: "M-5-3 0-8l5 5M0 0v.01",
  periapsis: "M-5 3 0 8l5-5M0 0v.01",
  target: "M-6 0A6 6 0 1 0 6 0 6 6 0 1 0-6 0M0-10v4M0 6v4M-10 0h4M6 0h4M0 0v.01",
} as const;

export type Glyph = keyof typeof GLYPHS;
