import { iconButton } from "./buttons";
import { el } from "./dom";

const dialogs: HTMLDialogElement[] = [];

/** A modal sheet. The browser traps focus in it, and closes it on Escape. */
export function dialog(title: string, style: string, ...content: Node[]): HTMLDialogElement {
  const close = iconButton("Close", "close", () => node.close());
  const node = el(
    "dialog",
    { class: `sheet ${style}`, "aria-label": title },
    el("header", {}, el("h2", { tabindex: "-1", autofocus: "" }, title), close),
    ...content,
  );
  node.addEventListener("click", (event) => {
    if (event.target === node) node.close();
  });
  dialogs.push(node);
  return node;
}

export function openDialog(): HTMLDialogElement | undefined {
  return dialogs.find((node) => node.open);
}

export function closeDialogs(): void {
  for (const node of dialogs) node.close();
}
