import "./guide.css";
import { iconButton } from "./buttons";
import { dialog, openDialog } from "./dialog";
import { el } from "./dom";

/** What is done, and with what. Braces mark a key, as in "Hold {Space}". */
export type Rows = Record<string, string>;

/** Turns "Hold {Space}" into text and key caps. */
export function withKeys(text: string): (string | HTMLElement)[] {
  return text
    .split(/[{}]/)
    .map((part, index) => (index % 2 ? el("kbd", {}, part) : part))
    .filter((part) => part !== "");
}

export function guideTable(heading: string, rows: Rows, style = ""): HTMLElement {
  const lines = Object.entries(rows).map(([does, keys]) =>
    el("div", {}, el("dt", {}, does), el("dd", {}, ...withKeys(keys))),
  );
  return el("section", style, el("h3", {}, heading), el("dl", {}, ...lines));
}

/** The button for a view's controls, which H and ? show too, as in flight. */
export function guideButton(lead: string, tables: Record<string, Rows>): HTMLElement {
  const parts = Object.entries(tables).map(([heading, rows]) => guideTable(heading, rows));
  const body = el("div", { class: "body", tabindex: "0" }, el("p", "lead", lead), ...parts);
  const sheet = dialog("Controls", "guide narrow", body);
  document.body.append(sheet);
  addEventListener("keydown", ({ key, target, ctrlKey, metaKey, altKey }) => {
    const isTyping =
      target instanceof Element &&
      target.matches("textarea, select, input:not([type=range], [type=checkbox])");
    if (isTyping || ctrlKey || metaKey || altKey || openDialog()) return;
    if (key === "?" || key.toLowerCase() === "h") sheet.showModal();
  });
  return iconButton("Controls", "help", () => sheet.showModal(), "H");
}
