import {
  HighlightStyle,
  StreamLanguage,
  type StringStream,
  syntaxHighlighting,
} from "@codemirror/language";
import { tags } from "@lezer/highlight";

export const KEYWORDS =
  "let const fn if else switch while loop do until for in break continue return throw try catch".split(
    " ",
  );

interface State {
  /** Rhai's block comments nest. */
  comments: number;
  quote: string | null;
  brackets: number;
}

function comment(stream: StringStream, state: State): string {
  while (state.comments > 0 && !stream.eol()) {
    if (stream.match("/*")) state.comments += 1;
    else if (stream.match("*/")) state.comments -= 1;
    else stream.next();
  }
  return "comment";
}

function quoted(stream: StringStream, state: State): string {
  for (let letter = stream.next(); letter; letter = stream.next()) {
    if (letter === "\\" && state.quote !== "`") stream.next();
    if (letter !== state.quote) continue;
    state.quote = null;
    return "string";
  }
  // Only backticks hold more than a line.
  if (state.quote !== "`") state.quote = null;
  return "string";
}

function word(stream: StringStream): string | null {
  const text = stream.current();
  if (stream.string[stream.start - 1] === "." && stream.string[stream.start - 2] !== ".") {
    return "propertyName";
  }
  if (KEYWORDS.includes(text)) return "keyword";
  if (text === "true" || text === "false") return "number";
  return stream.match(/^\s*\(/, false) ? "variableName.function" : null;
}

function token(stream: StringStream, state: State): string | null {
  if (state.comments > 0) return comment(stream, state);
  if (state.quote) return quoted(stream, state);
  if (stream.eatSpace()) return null;
  if (stream.match(/^\/\/.*/)) return "comment";
  if (stream.match("/*")) {
    state.comments = 1;
    return comment(stream, state);
  }
  if (stream.match(/^(0[xob][\da-f_]+|\d[\d_]*(\.\d[\d_]*)?(e[+-]?\d+)?)/i)) return "number";
  if (stream.match(/^[a-z_]\w*/i)) return word(stream);
  const letter = stream.next() ?? "";
  if ("\"'`".includes(letter)) {
    state.quote = letter;
    return quoted(stream, state);
  }
  if ("{[(".includes(letter)) state.brackets += 1;
  if ("}])".includes(letter)) state.brackets = Math.max(state.brackets - 1, 0);
  return null;
}

export const rhai = StreamLanguage.define<State>({
  name: "rhai",
  startState: () => ({ comments: 0, quote: null, brackets: 0 }),
  token,
  indent: ({ brackets }, after, { unit }) =>
    Math.max(brackets - Number(/^[}\])]/.test(after)), 0) * unit,
  languageData: {
    commentTokens: { line: "//" },
    indentOnInput: /^\s*[}\])]$/,
    closeBrackets: { brackets: ["(", "[", "{", '"'] },
  },
});

export const colouring = syntaxHighlighting(
  HighlightStyle.define([
    { tag: tags.keyword, class: "code-keyword" },
    { tag: tags.comment, class: "code-comment" },
    { tag: tags.string, class: "code-string" },
    { tag: tags.number, class: "code-number" },
    { tag: tags.propertyName, class: "code-property" },
    { tag: tags.function(tags.variableName), class: "code-function" },
  ]),
);
