import {
  type ControlPoint,
  type Draft,
  fittingPadM,
  type Handle,
  openDraft,
  type Pair,
  type Survey,
  seededPoints,
  surveyOf,
} from "./draft";
import type { History } from "./history";

/** Places are rounded to about this share of the radius, so that a saved world is easy to read. */
const GRAIN = 1e-4;
/** Nothing is dragged more than this many radii out. */
const FARTHEST = 50;
const BUILT_IN_NAME = "Moonlet";
/** The names that the editor may change, since the user did not choose them. */
const UNCHOSEN_NAME = new RegExp(`^(${BUILT_IN_NAME}|My world|World \\d+)$`);

/** The world on the bench, what is selected in it, and every way to change it. */
export class Workpiece {
  selected: Handle | null = null;
  private surveyed: { draft: Draft; survey: Survey } | null = null;

  constructor(
    readonly history: History,
    private readonly onChange: () => void,
  ) {}

  get draft(): Draft {
    return this.history.present;
  }

  get survey(): Survey {
    const { draft } = this;
    if (this.surveyed?.draft !== draft) this.surveyed = { draft, survey: surveyOf(draft) };
    return this.surveyed.survey;
  }

  get point(): ControlPoint | undefined {
    return typeof this.selected === "number" ? this.draft.points[this.selected] : undefined;
  }

  get canAdd(): boolean {
    return this.draft.points.length < this.survey.max_points;
  }

  get canDelete(): boolean {
    return this.draft.points.length > this.survey.min_points;
  }

  placeM(handle: Handle): Pair {
    const point = handle === "start" ? undefined : this.draft.points[handle];
    return point ? [point.x_m, point.y_m] : this.survey.start_m;
  }

  select(handle: Handle | null): void {
    this.selected = handle;
    this.history.endGesture();
    this.onChange();
  }

  /** Goes round the points, anticlockwise for a seeded world. */
  selectNext(by: 1 | -1): void {
    const count = this.draft.points.length;
    this.select(typeof this.selected === "number" ? (this.selected + by + count) % count : 0);
  }

  move(toM: Pair): void {
    const [x_m, y_m] = this.rounded(toM);
    if (this.selected === "start") this.change({ start_m: [x_m, y_m] }, "move");
    else this.changePoint({ x_m, y_m }, "move");
  }

  /** Moving the new point at once belongs to the same step of undoing. */
  insert(index: number, atM: Pair): void {
    if (!this.canAdd) return;
    const [x_m, y_m] = this.rounded(atM);
    this.select(index);
    const points = [...this.draft.points];
    points.splice(index, 0, { x_m, y_m, hardness: 0, pad_m: 0 });
    this.change({ points }, "move");
  }

  /** Halfway to the next point. */
  insertAfterSelected(): void {
    const index = typeof this.selected === "number" ? this.selected : 0;
    const [from, to] = [this.placeM(index), this.placeM((index + 1) % this.draft.points.length)];
    this.insert(index + 1, [(from[0] + to[0]) / 2, (from[1] + to[1]) / 2]);
    this.history.endGesture();
  }

  deleteSelected(): void {
    const index = this.selected;
    if (typeof index !== "number" || !this.canDelete) return;
    this.selected = Math.max(index - 1, 0);
    this.change({ points: this.draft.points.filter((_, at) => at !== index) });
  }

  harden(hardness: number, gesture: string | null = null): void {
    this.changePoint({ hardness }, gesture);
  }

  togglePad(): void {
    if (typeof this.selected !== "number") return;
    this.changePoint({ pad_m: this.point?.pad_m ? 0 : fittingPadM(this.draft, this.selected) });
  }

  widenPad(pad_m: number): void {
    this.changePoint({ pad_m }, "width");
  }

  /** The first pad is the target, and a closed curve is the same from wherever its list starts. */
  makeTarget(): void {
    const { selected: index, draft } = this;
    if (typeof index !== "number" || !this.point?.pad_m) return;
    this.selected = 0;
    this.change({ points: [...draft.points.slice(index), ...draft.points.slice(0, index)] });
  }

  raiseOrbit(): void {
    this.change({ start_m: this.rounded(this.survey.clear_start_m) });
  }

  rename(name: string): void {
    this.change({ name }, "name");
  }

  grow(seed: number): void {
    this.selected = null;
    const name = UNCHOSEN_NAME.test(this.draft.name) ? `World ${seed}` : this.draft.name;
    this.change({ points: seededPoints(this.draft, seed), name });
  }

  replace(draft: Draft): void {
    this.selected = null;
    this.change(draft);
  }

  revert(): void {
    this.replace(openDraft(this.draft.base));
  }

  travel(way: "undo" | "redo"): void {
    const count = this.draft.points.length;
    this.history.travel(way);
    if (this.draft.points.length !== count) this.selected = null;
    this.onChange();
  }

  private rounded([x, y]: Pair): Pair {
    const { radius_m } = this.surveyed?.survey ?? this.survey;
    const digits = Math.max(Math.round(-Math.log10(GRAIN * radius_m)), 0);
    const most = FARTHEST * radius_m;
    const round = (metres: number) =>
      Number(Math.min(Math.max(metres, -most), most).toFixed(digits));
    return [round(x), round(y)];
  }

  private changePoint(change: Partial<ControlPoint>, gesture: string | null = null): void {
    const changed = (point: ControlPoint, at: number) =>
      at === this.selected ? { ...point, ...change } : point;
    this.change({ points: this.draft.points.map(changed) }, gesture);
  }

  private change(change: Partial<Draft>, gesture: string | null = null): void {
    // Other ground is no longer Moonlet, so it does not keep that name.
    const isMoonlet = "points" in change && this.draft.name === BUILT_IN_NAME;
    const name = isMoonlet ? "My world" : this.draft.name;
    this.history.change({ ...this.draft, name, ...change }, gesture);
    this.onChange();
  }
}
