import { type Box, heightOf, widthOf } from "./point";

export const ASPECTS = { free: "Any", "16:9": "16:9", "4:3": "4:3", "1:1": "1:1" };
export type Aspect = keyof typeof ASPECTS;

/** The largest box of that shape in the middle of a canvas. */
export function letterbox(width: number, height: number, aspect: Aspect): Box {
  const [across = 1, down = 1] =
    aspect === "free" ? [width, height] : aspect.split(":").map(Number);
  const scale = Math.min(width / across, height / down);
  const [left, top] = [(width - across * scale) / 2, (height - down * scale) / 2];
  return { left, top, right: width - left, bottom: height - top };
}

export const overlap = (a: Box, b: Box): boolean =>
  a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;

/** Orbits are round, so the shorter side counts for more than the area. */
function worth(box: Box): number {
  const [wide, tall] = [widthOf(box), heightOf(box)];
  return wide > 0 && tall > 0 ? wide * tall * Math.min(wide, tall) : 0;
}

/** The best part of `box` that none of `panels` covers, or all of it if they leave too little. */
export function clearing(box: Box, panels: readonly Box[]): Box {
  let best = box;
  let least = worth(box) / 200;
  const search = (part: Box) => {
    if (worth(part) <= least) return;
    const panel = panels.find((each) => overlap(each, part));
    if (!panel) {
      [best, least] = [part, worth(part)];
      return;
    }
    search({ ...part, left: panel.right });
    search({ ...part, right: panel.left });
    search({ ...part, top: panel.bottom });
    search({ ...part, bottom: panel.top });
  };
  search(box);
  return best;
}
