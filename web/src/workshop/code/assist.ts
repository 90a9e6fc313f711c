import {
  autocompletion,
  type Completion,
  type CompletionContext,
  snippetCompletion,
} from "@codemirror/autocomplete";
import { syntaxTree } from "@codemirror/language";
import type { EditorState, Extension } from "@codemirror/state";
import { hoverTooltip } from "@codemirror/view";
import { el } from "../../design/dom";
import type { Word } from "../engine/types";
import { prose } from "../wording";
import { KEYWORDS } from "./language";
import { ownNames, type Role, wordsAfter } from "./names";

/** Enough of a line to tell what a name belongs to. */
const LOOK_BACK = 200;

export function usageOf({ owner, usage }: Word): string {
  return owner && !usage.includes(".") ? `${owner}.${usage}` : usage;
}

function explain(word: Word): HTMLElement {
  return el("div", "explanation", el("code", {}, usageOf(word)), el("p", {}, ...prose(word.about)));
}

function completionOf(word: Word): Completion {
  const plain = { label: word.name, info: () => explain(word) };
  if (word.kind !== "function") {
    return word.kind === "control" ? { ...plain, detail: "control", boost: 1 } : plain;
  }
  const names = /\((.*)\)/.exec(word.usage)?.[1]?.match(/[^,\s][^,]*/g) ?? [];
  const fields = names.map((name) => `#{${name}}`).join(", ");
  return snippetCompletion(`${word.name}(${fields})#{}`, {
    ...plain,
    detail: `(${names.join(", ")})`,
  });
}

function isProse(state: EditorState, at: number): boolean {
  return /comment|string/.test(syntaxTree(state).resolveInner(at, -1).name);
}

function textBefore({ doc }: EditorState, at: number): string {
  return doc.sliceString(Math.max(doc.lineAt(at).from, at - LOOK_BACK), at);
}

/** Completion, and an explanation of the name under the pointer. */
export function assistance(role: Role, vocabulary: readonly Word[]): Extension {
  const wordsAt = (state: EditorState, at: number) =>
    wordsAfter(textBefore(state, at), state.doc.toString(), role, vocabulary);

  function complete(context: CompletionContext) {
    const { state, pos, explicit } = context;
    const typed = context.matchBefore(/\w*/) ?? { from: pos, text: "" };
    const before = textBefore(state, typed.from);
    const isMember = /(?<!\.)\.$/.test(before);
    const isNaming = /\b(let|const|fn|for)\s+$/.test(before);
    if (isProse(state, pos) || isNaming || /^\d/.test(typed.text)) return null;
    if (!typed.text && !isMember && !explicit) return null;
    const options = wordsAt(state, typed.from).map(completionOf);
    if (!isMember) {
      options.push(
        ...ownNames(state.doc.toString()).map((label) => ({ label, boost: 2 })),
        ...[...KEYWORDS, "true", "false"].map((label) => ({ label })),
      );
    }
    return { from: typed.from, options, validFor: /^\w*$/ };
  }

  const hover = hoverTooltip(({ state }, at) => {
    const range = state.wordAt(at);
    if (!range || isProse(state, range.to)) return null;
    const name = state.sliceDoc(range.from, range.to);
    const words = wordsAt(state, range.from).filter((word) => word.name === name);
    if (words.length === 0) return null;
    const create = () => ({ dom: el("div", {}, ...words.map(explain)) });
    return { pos: range.from, end: range.to, above: true, create };
  });
  return [autocompletion({ override: [complete], icons: false }), hover];
}
