// What a name in a script may mean. The script need not parse, since it is being typed.
import type { Word } from "../engine/types";

export type Role = "pilot" | "goal";
type Owner = Word["owner"];

function withoutComments(script: string): string {
  return script.replace(/\/\/.*/g, "");
}

/** What the thing before a dot may be. `before` is the line up to that dot. */
function ownersOf(script: string, before: string, role: Role): Owner[] {
  const name = /(?<![.\w])([a-z_]\w*)$/i.exec(before)?.[1];
  if (!name) return /(?<![\w.])[\d.]+$/.test(before) ? [] : ["vector"];
  const subject = role === "pilot" ? "lander" : "flight";
  const has = (pattern: string) => new RegExp(pattern).test(script);
  if (name === subject || has(`fn\\s+(step|cost|passed)\\s*\\(\\s*${name}\\b`)) return [subject];
  if (has(`\\b${name}\\s*=\\s*pid\\s*\\(`)) return ["pid"];
  return has(`\\b(let|const)\\s+${name}\\b`) ? ["vector"] : [subject, "vector", "pid"];
}

/** The engine's words that may come next in a line. */
export function wordsAfter(
  before: string,
  script: string,
  role: Role,
  all: readonly Word[],
): Word[] {
  const isMember = /(?<!\.)\.$/.test(before);
  const owners = isMember ? ownersOf(script, before.slice(0, -1), role) : [null];
  return all.filter(({ owner }) => owners.includes(owner));
}

/** The variables, functions and arguments that the script itself names. */
export function ownNames(script: string): string[] {
  const code = withoutComments(script);
  const named = [...code.matchAll(/\b(?:let|const|fn|for)\s+(\w+)/g)].map(([, name]) => name);
  const lists = [...code.matchAll(/\bfn\s+\w+\s*\(([\w\s,]*)\)/g)].map(([, list]) => list);
  return [...new Set([...named, ...lists].join(" ").match(/\w+/g))];
}

/** The place in `line`, in UTF-16 units, of a column that counts code points from 1. */
export function offsetOfColumn(line: string, column: number): number {
  return [...line].slice(0, Math.max(column - 1, 0)).join("").length;
}
