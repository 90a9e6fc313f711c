import { recall, remember } from "../design/memory";
import { type Draft, surveyOf } from "./draft";

const KEY = "editor";
const FORMAT = 1;
const MOST_STEPS = 200;
/** Fewer outlast a reload, since storage is small. */
const KEPT_STEPS = 12;

export const isSame = (a: Draft, b: Draft) => JSON.stringify(a) === JSON.stringify(b);

/** The draft, with what came before and after it. */
export class History {
  /** The scenario that was last sent to be flown, as the editor would open it. */
  flown: string | null = null;
  private future: Draft[] = [];
  private gesture: string | null = null;

  constructor(
    public present: Draft,
    private past: Draft[] = [],
  ) {}

  /** What the last visit left, unless it is damaged or this engine cannot read it. */
  static recall(): History | null {
    try {
      const kept = JSON.parse(recall(KEY) ?? "");
      if (kept.format !== FORMAT) return null;
      const drafts: Draft[] = [...kept.past, kept.present];
      for (const draft of drafts) surveyOf(draft);
      const history = new History(kept.present, kept.past);
      history.flown = kept.flown;
      return history;
    } catch {
      return null;
    }
  }

  get canUndo(): boolean {
    return this.past.length > 0;
  }

  get canRedo(): boolean {
    return this.future.length > 0;
  }

  /** Changes in a row with the same `gesture`, such as those of one drag, are undone as one. */
  change(draft: Draft, gesture: string | null = null): void {
    if (isSame(draft, this.present)) return;
    if (gesture === null || gesture !== this.gesture) {
      this.past = [...this.past.slice(1 - MOST_STEPS), this.present];
    }
    this.present = draft;
    this.future = [];
    this.gesture = gesture;
  }

  endGesture(): void {
    this.gesture = null;
  }

  undo(): void {
    this.travel(this.past, this.future);
  }

  redo(): void {
    this.travel(this.future, this.past);
  }

  keep(): void {
    const { present, flown } = this;
    const past = this.past.slice(-KEPT_STEPS);
    remember(KEY, JSON.stringify({ format: FORMAT, present, past, flown }));
  }

  private travel(from: Draft[], to: Draft[]): void {
    const draft = from.pop();
    if (!draft) return;
    to.push(this.present);
    this.present = draft;
    this.gesture = null;
  }
}
