import { StateEffect, StateField, type Text } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView, WidgetType } from "@codemirror/view";
import { el } from "../../design/dom";
import type { Fault } from "../engine/types";
import { faultText, prose } from "../wording";
import { offsetOfColumn } from "./names";

class Message extends WidgetType {
  constructor(private readonly text: string) {
    super();
  }

  override eq(other: Message): boolean {
    return other.text === this.text;
  }

  toDOM(): HTMLElement {
    return el("div", "fault-note", el("p", {}, ...prose(this.text)));
  }
}

/** Where a fault is. One with no line goes at the end. */
export function placeOf({ line, column }: Fault, doc: Text): number {
  if (line === null || line > doc.lines) return doc.length;
  const { from, text } = doc.line(Math.max(line, 1));
  return from + offsetOfColumn(text, column ?? 1);
}

function marksOf(fault: Fault, doc: Text): DecorationSet {
  const at = placeOf(fault, doc);
  const line = doc.lineAt(at);
  const widget = new Message(faultText(fault));
  const marks = [Decoration.widget({ widget, block: true, side: 1 }).range(line.to)];
  if (fault.line !== null) marks.push(Decoration.line({ class: "fault-line" }).range(line.from));
  const length = /^(\w+|\S)/u.exec(doc.sliceString(at, line.to))?.[0].length;
  if (length && fault.column !== null) {
    marks.push(Decoration.mark({ class: "fault-word" }).range(at, at + length));
  }
  return Decoration.set(marks, true);
}

export const setFault = StateEffect.define<Fault | null>();

/** Underlines a fault, and writes it below its line. */
export const faultMarks = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update(marks, { changes, effects, newDoc }) {
    const effect = effects.findLast((effect) => effect.is(setFault));
    if (!effect) return marks.map(changes);
    return effect.value ? marksOf(effect.value, newDoc) : Decoration.none;
  },
  provide: (field) => EditorView.decorations.from(field),
});
