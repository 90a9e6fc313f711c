import { acceptCompletion, closeBrackets, closeBracketsKeymap } from "@codemirror/autocomplete";
import {
  defaultKeymap,
  history,
  historyKeymap,
  indentWithTab,
  isolateHistory,
  redo,
  undo,
} from "@codemirror/commands";
import { bracketMatching, indentOnInput, indentUnit } from "@codemirror/language";
import { highlightSelectionMatches, searchKeymap } from "@codemirror/search";
import { Annotation, EditorState, type Extension } from "@codemirror/state";
import {
  drawSelection,
  EditorView,
  highlightActiveLineGutter,
  highlightSpecialChars,
  keymap,
  lineNumbers,
  type ViewUpdate,
} from "@codemirror/view";
import type { Fault, Word } from "../engine/types";
import type { Change } from "../work/session";
import { assistance } from "./assist";
import { faultMarks, placeOf, setFault } from "./faults";
import { colouring, rhai } from "./language";
import type { Role } from "./names";

/** Marks a change that the keyboard did not make. Null: the session has it already. */
const origin = Annotation.define<Change | null>();

const BASICS: Extension = [
  lineNumbers(),
  highlightActiveLineGutter(),
  highlightSpecialChars(),
  highlightSelectionMatches({ wholeWords: true }),
  drawSelection(),
  history(),
  indentOnInput(),
  indentUnit.of("    "),
  bracketMatching(),
  closeBrackets(),
  rhai,
  colouring,
  faultMarks,
  // A dropped file is opened, and must not also be pasted into the script.
  EditorView.domEventHandlers({ drop: ({ dataTransfer }) => Boolean(dataTransfer?.files.length) }),
  EditorView.lineWrapping,
  EditorView.darkTheme.of(true),
  keymap.of([
    { key: "Tab", run: acceptCompletion },
    indentWithTab,
    ...closeBracketsKeymap,
    ...defaultKeymap,
    ...historyKeymap,
    ...searchKeymap,
  ]),
];

/** One script's editor. */
export class CodeEditor {
  private readonly view = new EditorView();
  private readonly extensions: Extension;
  readonly root = this.view.dom;

  constructor(
    role: Role,
    vocabulary: readonly Word[],
    onChange: (text: string, change: Change) => void,
  ) {
    const hear = ({ docChanged, transactions }: ViewUpdate) => {
      const change = transactions[0]?.annotation(origin);
      if (docChanged && change !== null) onChange(this.text, change ?? { cause: "typed" });
    };
    this.extensions = [
      BASICS,
      assistance(role, vocabulary),
      EditorView.contentAttributes.of({ "aria-label": `The ${role}’s script` }),
      EditorView.updateListener.of(hear),
    ];
  }

  get text(): string {
    return this.view.state.doc.toString();
  }

  /** With nothing to undo. */
  load(text: string): void {
    this.view.setState(EditorState.create({ doc: text, extensions: this.extensions }));
  }

  /** As one step that can be undone. The text on either side of the difference stays put. */
  show(text: string): void {
    const old = this.text;
    if (text === old) return;
    const shorter = Math.min(old.length, text.length);
    let [from, kept] = [0, 0];
    while (from < shorter && old[from] === text[from]) from++;
    while (from + kept < shorter && old.at(-1 - kept) === text.at(-1 - kept)) kept++;
    this.view.dispatch({
      changes: { from, to: old.length - kept, insert: text.slice(from, text.length - kept) },
      annotations: [origin.of(null), isolateHistory.of("full")],
    });
  }

  /** A slider's change. Those of one drag are undone together. */
  replace(from: number, to: number, insert: string, gesture: unknown, isFirst: boolean): void {
    this.view.dispatch({
      changes: { from, to, insert },
      // The history never splits a composition, however slowly it is made.
      userEvent: isFirst ? "input.type.compose.start" : "input.type.compose",
      annotations: [
        origin.of({ cause: "chosen", gesture }),
        ...(isFirst ? [isolateHistory.of("before")] : []),
      ],
    });
  }

  showFault(fault: Fault | null): void {
    if (!fault && this.view.state.field(faultMarks).size === 0) return;
    this.view.dispatch({ effects: setFault.of(fault) });
  }

  goTo(fault: Fault): void {
    const anchor = placeOf(fault, this.view.state.doc);
    const effects = EditorView.scrollIntoView(anchor, { y: "center" });
    this.view.dispatch({ selection: { anchor }, effects });
    this.view.focus();
  }

  travel(way: "undo" | "redo"): void {
    (way === "undo" ? undo : redo)(this.view);
  }
}
