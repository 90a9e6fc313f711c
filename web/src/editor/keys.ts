import { el } from "../design/dom";
import type { Pair } from "./draft";
import type { Viewport } from "./viewport";
import type { Workpiece } from "./workpiece";

export const ZOOM_STEP = 1.5;
const NUDGE_PX = 2;
const PAN_PX = 20;
/** With Shift, arrows go this many times as far. */
const STRIDE = 8;

/** Right and down. */
const ARROWS: Record<string, Pair> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

const LISTED: [keys: string[], meaning: string][] = [
  [[",", "."], "Previous, next point"],
  [["S", "Esc"], "Select the start, nothing"],
  [["←", "↑", "→", "↓"], "Move; Shift is faster"],
  [["A", "Del"], "Add, delete a point"],
  [["0", "…", "5"], "Hardness"],
  [["P", "T"], "Pad, target"],
  [["+", "−", "F"], "Zoom, fit"],
  [["Ctrl", "Z"], "Undo; with Shift, redo"],
];

export function keyList(): HTMLElement {
  const rows = LISTED.flatMap(([keys, meaning]) => [
    el("dt", {}, ...keys.map((key) => (key === "…" ? key : el("kbd", {}, key)))),
    el("dd", {}, meaning),
  ]);
  return el("details", "keys", el("summary", {}, "Keys"), el("dl", {}, ...rows));
}

function nudge([right, down]: Pair, times: number, work: Workpiece, view: Viewport): void {
  if (work.selected === null) {
    view.pan([-right * times * PAN_PX, -down * times * PAN_PX]);
    return;
  }
  const [x, y] = view.toPx(work.placeM(work.selected));
  work.move(view.toM([x + right * times * NUDGE_PX, y + down * times * NUDGE_PX]));
}

/** What this key does in the editor, if anything. */
export function actionOf(
  event: KeyboardEvent,
  work: Workpiece,
  view: Viewport,
  fit: () => void,
): (() => void) | undefined {
  const { target, shiftKey } = event;
  const isIn = (selector: string) => target instanceof Element && target.matches(selector);
  if (isIn("input[type=text]") || event.altKey) return undefined;
  const key = event.key.toLowerCase();
  if (event.ctrlKey || event.metaKey) {
    if (key !== "z" && key !== "y") return undefined;
    return () => work.travel(key === "y" || shiftKey ? "redo" : "undo");
  }
  const showing = (act: () => void) => () => {
    act();
    if (work.selected !== null) view.reveal(work.placeM(work.selected));
  };
  const arrow = ARROWS[event.key];
  if (arrow && !isIn("input[type=range]")) {
    return showing(() => nudge(arrow, shiftKey ? STRIDE : 1, work, view));
  }
  if (/^\d$/.test(key) && Number(key) <= work.survey.max_hardness) {
    return () => work.harden(Number(key));
  }
  const actions: Record<string, (() => void) | undefined> = {
    ",": showing(() => work.selectNext(-1)),
    ".": showing(() => work.selectNext(1)),
    s: showing(() => work.select("start")),
    a: showing(() => work.insertAfterSelected()),
    // With nothing selected, the browser closes the editor.
    escape: work.selected === null ? undefined : () => work.select(null),
    delete: () => work.deleteSelected(),
    backspace: () => work.deleteSelected(),
    p: () => work.togglePad(),
    t: () => work.makeTarget(),
    "+": () => view.zoom(ZOOM_STEP),
    "=": () => view.zoom(ZOOM_STEP),
    "-": () => view.zoom(1 / ZOOM_STEP),
    f: fit,
  };
  return actions[key];
}
