const MOST_STEPS = 200;

/** What is being edited, with what came before and after it. */
export class UndoHistory<T> {
  private future: T[] = [];
  private gesture: unknown = null;

  constructor(
    public present: T,
    private readonly isSame: (a: T, b: T) => boolean,
    public past: T[] = [],
  ) {}

  get canUndo(): boolean {
    return this.past.length > 0;
  }

  get canRedo(): boolean {
    return this.future.length > 0;
  }

  /** Changes in a row with the same `gesture`, such as those of one drag, are undone as one. */
  change(version: T, gesture: unknown = null): void {
    if (this.isSame(version, this.present)) return;
    if (gesture === null || gesture !== this.gesture) {
      this.past = [...this.past.slice(1 - MOST_STEPS), this.present];
    }
    [this.present, this.future, this.gesture] = [version, [], gesture];
  }

  endGesture(): void {
    this.gesture = null;
  }

  travel(way: "undo" | "redo"): void {
    const [from, to] = way === "undo" ? [this.past, this.future] : [this.future, this.past];
    const version = from.pop();
    if (version === undefined) return;
    to.push(this.present);
    [this.present, this.gesture] = [version, null];
  }
}
