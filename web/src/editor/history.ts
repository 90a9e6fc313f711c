import { UndoHistory } from "../design/history";
import { recall, remember } from "../design/memory";
import { type Draft, surveyOf } from "./draft";

const KEY = "editor";
const FORMAT = 1;
/** Few steps outlast a reload, since storage is small. */
const KEPT_STEPS = 12;

export const isSame = (a: Draft, b: Draft) => JSON.stringify(a) === JSON.stringify(b);

/** The draft, with what came before and after it. */
export class History extends UndoHistory<Draft> {
  /** The scenario that was last sent to be flown, as the editor would open it. */
  flown: string | null = null;

  constructor(present: Draft, past: Draft[] = []) {
    super(present, isSame, past);
  }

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

  keep(): void {
    const { present, flown } = this;
    const past = this.past.slice(-KEPT_STEPS);
    remember(KEY, JSON.stringify({ format: FORMAT, present, past, flown }));
  }
}
