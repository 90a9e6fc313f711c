import { Pen } from "../../canvas/pen";
import { COLOURS } from "../colours";
import type { Game, Point, Shown, State } from "../types";

/** The speed arrow shows where this many turns of coasting, without gravity, would lead. */
export const ARROW_TURNS = 5;

/** Half of each shape, in pixels from the lander's place, which is between its feet. */
const HULL: Point[] = [
  [3, 19],
  [7, 14],
  [7, 7],
  [3, 5],
];
const LEG: Point[] = [
  [6, 7],
  [10, 0],
  [12, 0],
];
const mirrored = (half: Point[]) => half.map(([x, y]): Point => [-x, y]);

export function paintLander(pen: Pen, place: Point, [, , , , , rotate, power]: Shown): void {
  const [[left, top], radians] = [pen.toPx(place), (rotate * Math.PI) / 180];
  const size = pen.context.canvas.width / devicePixelRatio < 600 ? 0.7 : 1;
  const [sin, cos] = [size * Math.sin(radians), size * Math.cos(radians)];
  const local = new Pen(pen.context, ([x, y]) => [
    left + x * cos - y * sin,
    top - x * sin - y * cos,
  ]);
  const flame = (width: number, length: number): Point[] => [
    [-width, 4],
    [0, 4 - length * power],
    [width, 4],
  ];
  local.fill(flame(4, 7), COLOURS.accent);
  local.fill(flame(2, 4), COLOURS.ink);
  local.lines([LEG, mirrored(LEG)], { colour: COLOURS.ink, width: 1.5 });
  local.fill([...HULL, ...mirrored(HULL).reverse()], COLOURS.ink);
  local.dot([0, 13], 2.5 * size, COLOURS.zenith);
}

export function arrowTip([x, y]: Point, [, , hSpeed, vSpeed]: Shown): Point {
  return [x + ARROW_TURNS * hSpeed, y + ARROW_TURNS * vSpeed];
}

export function paintSpeed(pen: Pen, place: Point, shown: Shown): void {
  const [from, to] = [pen.toPx(place), pen.toPx(arrowTip(place, shown))];
  const [dx, dy] = [to[0] - from[0], to[1] - from[1]];
  if (Math.hypot(dx, dy) < 8) return;
  const barb = (side: number): Point => {
    const angle = Math.atan2(dy, dx) + side;
    return [to[0] - 6 * Math.cos(angle), to[1] - 6 * Math.sin(angle)];
  };
  const lines = [
    [from, to],
    [barb(0.5), to, barb(-0.5)],
  ];
  new Pen(pen.context).lines(lines, { colour: COLOURS.cool, width: 1.5 });
}

export function paintStart(pen: Pen, start: Shown): void {
  paintSpeed(pen, [start[0], start[1]], start);
  paintLander(pen, [start[0], start[1]], start);
}

/** The exact places, but for a contact, which is where the referee shows it. */
export function pathOf({ states, verdict }: Game): Point[] {
  const hasContact = verdict === "landed" || verdict.startsWith("crashed");
  const place = ({ shown, exact }: State, turn: number): Point =>
    hasContact && turn === states.length - 1 ? [shown[0], shown[1]] : [exact[0], exact[1]];
  return states.map(place);
}

/** A ring for a landing, and a cross for any other end. */
export function paintEnd(pen: Pen, { verdict, states }: Game): void {
  const [x = 0, y = 0] = states.at(-1)?.shown ?? [];
  if (verdict === "landed") pen.dot([x, y], 4, COLOURS.night, COLOURS.good);
  if (verdict === "landed" || verdict === "flying") return;
  const [left, top] = pen.toPx([x, y]);
  const stroke = (slope: number): Point[] => [
    [left - 5, top - 5 * slope],
    [left + 5, top + 5 * slope],
  ];
  new Pen(pen.context).lines([stroke(1), stroke(-1)], { colour: COLOURS.bad, width: 2.5 });
}

/** The flight so far, with a dot for each turn, and the lander `turn` turns in. */
export function paintFlight(pen: Pen, game: Game, turn: number): void {
  const [path, whole] = [pathOf(game), Math.floor(turn)];
  const [from = [0, 0], to = from] = path.slice(whole);
  const between = (axis: 0 | 1) => from[axis] + (turn - whole) * (to[axis] - from[axis]);
  const place: Point = [between(0), between(1)];
  pen.line([place, ...path.slice(whole + 1)], { colour: COLOURS.soft, alpha: 0.45, width: 1.5 });
  pen.line([...path.slice(0, whole + 1), place], { colour: COLOURS.accent, width: 1.5 });
  for (const [at, passed] of path.entries()) {
    pen.dot(passed, at <= whole ? 1.8 : 1.3, at <= whole ? COLOURS.accent : COLOURS.soft);
  }
  const { shown } = game.states[Math.ceil(turn)] ?? game.states[0];
  if (whole < path.length - 1 || game.verdict === "flying") paintSpeed(pen, place, shown);
  paintLander(pen, place, shown);
  paintEnd(pen, game);
}
