import type { Drag } from "../../canvas/gestures";
import type { Pen } from "../../canvas/pen";
import { button } from "../../design/buttons";
import { el, setAttribute, setFlag, setText } from "../../design/dom";
import { actions, keyHints, note, numberField, section } from "../../design/fields";
import { UndoHistory } from "../../design/history";
import { UndoButtons } from "../../design/undoButtons";
import { COLOURS } from "../colours";
import { builtInLevel } from "../engine/referee";
import { copy, save } from "../files";
import type { Session } from "../session";
import { ARROW_TURNS, arrowTip, paintStart } from "../stage/craft";
import { type Point, SHOWN_NAMES } from "../types";
import {
  type Draft,
  gap,
  groundNear,
  isEnd,
  onMap,
  pointNear,
  textOf,
  withPointAdded,
  withPointDeleted,
  withPointMoved,
  withStart,
} from "./draft";
import { type Version, versionOf } from "./levelVersion";
import type { Mode } from "./mode";

const OWN_NAME = "my-level";
const SEEDS = 100_000;
const NUDGES: Record<string, Point> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, 1],
  ArrowDown: [0, -1],
};

/** Choose, paste or draw a level. The picture and the text are two views of one thing. */
export class LevelMode implements Mode {
  readonly dock: HTMLElement;
  readonly panel: HTMLElement;
  private readonly history: UndoHistory<Version>;
  /** The session's level when this mode last saw it. */
  private known: string;
  private selected: number | null = null;
  /** Where a click would add a point. */
  private addable: Point | null = null;

  private readonly text = el("textarea", { "aria-label": "Level text", spellcheck: "false" });
  private readonly numbers = el("pre", { "aria-hidden": "true" });
  private readonly trouble = el("p", { class: "trouble", role: "status" });
  private readonly undoing = new UndoButtons((way) => this.travel(way));
  private readonly remove = button("Delete point", null, () => this.deletePoint());
  private readonly choices = new Map<string, HTMLButtonElement>();
  private readonly startFields = SHOWN_NAMES.map((name, place) =>
    numberField(name, (value) => this.draw(withStart(this.ground, place, value), name)),
  );
  private readonly pointFields = ([0, 1] as const).map((axis) =>
    numberField(`point ${"xy"[axis]}`, (value) =>
      this.shiftPoint(([x, y]) => (axis ? [x, value] : [value, y])),
    ),
  );

  constructor(private readonly session: Session) {
    const { levelName, level, rules } = session;
    this.history = new UndoHistory(
      versionOf(levelName, level.text, level),
      (a, b) => a.text === b.text,
    );
    this.known = level.text;
    this.text.addEventListener("input", () => {
      this.history.change(versionOf(OWN_NAME, this.text.value, this.ground), this.text);
      this.selected = null;
      this.publish();
    });
    this.text.addEventListener("scroll", () => this.numbers.scrollTo(0, this.text.scrollTop));
    const roots = (fields: { root: HTMLElement }[]) => fields.map(({ root }) => root);
    this.dock = el(
      "div",
      {},
      el(
        "div",
        "drafting",
        section("The start", el("div", "fields", ...roots(this.startFields))),
        section(
          "The ground",
          el("div", "fields", ...roots(this.pointFields), this.remove, ...this.undoing.roots),
        ),
      ),
      note(
        "Drag a point, the lander, or the tip of its speed arrow. Click the ground to add a point. Points snap level with their neighbours.",
      ),
      keyHints(["← → ↑ ↓", "nudge"], ["Shift", "by 1 m"], ["Delete", "remove the point"]),
    );
    for (const name of rules.level_names) {
      this.choices.set(
        name,
        button(name, null, () => this.choose(name)),
      );
    }
    const generate = (kind: string) => this.choose(`${kind}-${Math.floor(Math.random() * SEEDS)}`);
    this.panel = el(
      "div",
      "stack",
      section(
        "Built-in levels",
        el("div", "chips", ...this.choices.values()),
        actions(
          button("New open level", null, () => generate("open")),
          button("New cave", null, () => generate("cave")),
        ),
      ),
      section(
        "Paste or type a level",
        el("div", "listing", this.numbers, this.text),
        this.trouble,
        actions(
          button("Copy", null, () => copy(this.history.present.text)),
          button("Save level", "save", () => save(session, ".txt", this.history.present.text)),
        ),
      ),
    );
  }

  get ground(): Draft {
    return this.history.present.draft;
  }

  private get map(): Point {
    return [this.session.rules.width, this.session.rules.height];
  }

  refresh(): void {
    const { levelName, level } = this.session;
    if (level.text !== this.known) {
      this.history.change(versionOf(levelName, level.text, level));
      [this.known, this.selected] = [level.text, null];
    }
    this.show();
  }

  press({ key, shiftKey }: KeyboardEvent): boolean {
    const [nudge, stride] = [NUDGES[key], shiftKey ? 1 : 10];
    if (nudge) this.shiftPoint(([x, y]) => [x + stride * nudge[0], y + stride * nudge[1]]);
    else if (key === "Delete" || key === "Backspace") this.deletePoint();
    else if (key.toLowerCase() === "z") this.travel(shiftKey ? "redo" : "undo");
    else return false;
    return true;
  }

  hover(place: Point, reach: number): string | undefined {
    const isOnHandle = this.handleAt(place, reach) !== null;
    this.addable = isOnHandle ? null : (groundNear(this.ground, place, reach)?.place ?? null);
    return isOnHandle ? "move" : this.addable ? "copy" : undefined;
  }

  grab(place: Point, reach: number): Drag | null {
    const gesture = Symbol();
    let handle = this.handleAt(place, reach);
    const onGround = handle === null ? groundNear(this.ground, place, reach) : null;
    if (onGround) {
      handle = onGround.index;
      this.sketch(withPointAdded(this.ground, handle, onMap(onGround.place, this.map)), gesture);
    }
    [this.selected, this.addable] = [typeof handle === "number" ? handle : null, null];
    this.show();
    if (handle === null) return null;
    const [before, held] = [this.ground, handle];
    const [x, y] = before.start;
    const moved = (to: Point): Draft => {
      if (typeof held === "number")
        return withPointMoved(before, held, onMap(to, this.map), reach / 2);
      const speed = [to[0] - x, to[1] - y].map((way) => Math.round(way / ARROW_TURNS) + 0);
      if (held === "speed") return withStart(before, 2, ...speed);
      return withStart(before, 0, ...onMap([x + to[0] - place[0], y + to[1] - place[1]], this.map));
    };
    // A click that trembles selects, and moves nothing.
    let hasLeft = false;
    const move = (to: Point) => {
      hasLeft ||= gap(to, place) > reach / 3;
      if (hasLeft) this.sketch(moved(to), gesture);
    };
    return { move, end: () => this.publish() };
  }

  paint(pen: Pen): void {
    const { points, start } = this.ground;
    if (!this.history.present.level) pen.line(points, { colour: COLOURS.bad, width: 2 });
    for (const [index, point] of points.entries()) {
      const isSelected = index === this.selected;
      pen.dot(point, isSelected ? 6 : 4, isSelected ? COLOURS.accent : COLOURS.night, COLOURS.ink);
      if (isSelected) pen.text(point, point.join(" "), { shift: [0, -18], colour: COLOURS.ink });
    }
    if (this.addable) pen.dot(this.addable, 4, COLOURS.accent);
    paintStart(pen, start);
    pen.dot(arrowTip([start[0], start[1]], start), 4, COLOURS.night, COLOURS.cool);
  }

  private handleAt(place: Point, reach: number): number | "start" | "speed" | null {
    const { start } = this.ground;
    const lander: Point = [start[0], start[1]];
    const toTip = gap(place, arrowTip(lander, start));
    if (toTip < reach && toTip <= gap(place, lander)) return "speed";
    return (
      pointNear(this.ground, place, reach) ?? (gap(place, lander) < 2.5 * reach ? "start" : null)
    );
  }

  private choose(name: string): void {
    this.session.setLevel(name, builtInLevel(name));
    // The same level again still puts an end to a draft that was refused.
    this.history.change(versionOf(name, this.session.level.text, this.ground));
    this.show();
  }

  private shiftPoint(shift: (point: Point) => Point): void {
    const { selected, ground } = this;
    const point = selected === null ? undefined : ground.points[selected];
    if (selected === null || !point) return;
    this.draw(withPointMoved(ground, selected, onMap(shift(point), this.map), 0), selected);
  }

  private deletePoint(): void {
    const { selected, ground } = this;
    if (selected === null || isEnd(ground, selected)) return;
    this.selected = null;
    this.draw(withPointDeleted(ground, selected), null);
  }

  private travel(way: "undo" | "redo"): void {
    this.history.travel(way);
    this.selected = null;
    this.publish();
  }

  private sketch(draft: Draft, gesture: unknown): void {
    this.history.change(versionOf(OWN_NAME, textOf(draft), draft), gesture);
    this.show();
  }

  private draw(draft: Draft, gesture: unknown): void {
    this.sketch(draft, gesture);
    this.publish();
  }

  /** The other modes keep the last level that could be played. */
  private publish(): void {
    const { name, level } = this.history.present;
    if (level) {
      this.known = level.text;
      this.session.setLevel(name, level);
    } else this.show();
  }

  private show(): void {
    const { selected, ground } = this;
    const { present } = this.history;
    if (this.text.value !== present.text) this.text.value = present.text;
    setText(
      this.numbers,
      present.text.split("\n").reduce((all, _, at) => `${all}${at + 1}\n`, ""),
    );
    setText(this.trouble, present.trouble);
    setAttribute(this.text, "aria-invalid", !present.level);
    for (const [name, node] of this.choices)
      setAttribute(node, "aria-pressed", name === present.name);
    for (const [place, field] of this.startFields.entries()) field.show(ground.start[place]);
    for (const [axis, field] of this.pointFields.entries()) {
      field.show(selected === null ? undefined : ground.points[selected]?.[axis]);
    }
    setFlag(this.remove, "disabled", selected === null || isEnd(ground, selected));
    this.undoing.show(this.history);
    this.session.redraw();
  }
}
