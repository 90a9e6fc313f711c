import { iconButton } from "./buttons";
import { setFlag } from "./dom";

/** An editor's Undo and Redo. */
export class UndoButtons {
  readonly roots: readonly [HTMLButtonElement, HTMLButtonElement];

  constructor(travel: (way: "undo" | "redo") => void) {
    this.roots = [
      iconButton("Undo", "undo", () => travel("undo"), "Ctrl+Z"),
      iconButton("Redo", "redo", () => travel("redo"), "Ctrl+Shift+Z"),
    ];
  }

  show({ canUndo, canRedo }: { canUndo: boolean; canRedo: boolean }): void {
    const [undo, redo] = this.roots;
    setFlag(undo, "disabled", !canUndo);
    setFlag(redo, "disabled", !canRedo);
  }
}
