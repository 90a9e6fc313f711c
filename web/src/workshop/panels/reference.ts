import { dialog } from "../../design/dialog";
import { el } from "../../design/dom";
import { usageOf } from "../code/assist";
import type { Word } from "../engine/types";
import { prose } from "../wording";

const GROUPS: [title: string, holds: (word: Word) => boolean][] = [
  ["Controls", ({ kind }) => kind === "control"],
  ["Readings", ({ owner, kind }) => owner === "lander" && kind === "reading"],
  ["Actions and predictions", ({ owner, kind }) => owner === "lander" && kind === "function"],
  ["Functions", ({ owner }) => owner === null],
  ["A PID block", ({ owner }) => owner === "pid"],
  ["Vectors", ({ owner }) => owner === "vector"],
  ["In a goal’s script", ({ owner }) => owner === "flight"],
];

const LEAD =
  "Scripts are in Rhai, which reads much like JavaScript. The top runs once a flight, and its variables keep their values. `fn step(lander)` runs at every step, and begins with the engine off and the lander upright. A goal’s script has `fn cost(flight)`, which a search makes small, and may have `fn passed(flight)`.";

/** Every name that scripts can use, with a search. */
export function referenceSheet(vocabulary: readonly Word[]): HTMLDialogElement {
  const search = el("input", { type: "search", placeholder: "Search", "aria-label": "Search" });
  const list = el("div", "words");
  const entry = (word: Word) =>
    el("div", {}, el("dt", {}, el("code", {}, usageOf(word))), el("dd", {}, ...prose(word.about)));
  const show = () => {
    const wanted = search.value.trim().toLowerCase();
    const found = vocabulary.filter((word) =>
      `${usageOf(word)} ${word.about}`.toLowerCase().includes(wanted),
    );
    const groups = GROUPS.flatMap(([title, holds]) => {
      const words = found.filter(holds);
      return words.length > 0 ? [el("h3", {}, title), el("dl", {}, ...words.map(entry))] : [];
    });
    list.replaceChildren(
      ...(groups.length > 0 ? groups : [el("p", "note", "No name matches that.")]),
    );
  };
  search.addEventListener("input", show);
  show();
  return dialog(
    "What scripts can use",
    "reference",
    el("div", "body", el("p", "lead", ...prose(LEAD)), search, list),
  );
}
