import { button, iconButton } from "./buttons";
import { openDialog } from "./dialog";
import { el } from "./dom";

const SHOWN_MS = 4500;
let shown: HTMLElement | null = null;

export function messageOf(error: unknown): string {
  const text = error instanceof Error ? error.message : String(error);
  return text.replace(/^[a-z]+(?= )/, (word) => word.charAt(0).toUpperCase() + word.slice(1));
}

function show(text: string, role: "status" | "alert"): HTMLElement {
  const node = el("div", { class: "toast", role }, el("p", {}, text));
  shown?.remove();
  shown = node;
  // Whatever is outside an open modal is behind it.
  (openDialog() ?? document.body).append(node);
  return node;
}

export function toast(text: string, shownMs = SHOWN_MS): void {
  const node = show(text, "status");
  setTimeout(() => node.remove(), shownMs);
}

/** With a button that acts on it. */
export function offer(text: string, label: string, act: () => void): void {
  const node = show(text, "status");
  const accept = () => {
    node.remove();
    act();
  };
  node.append(button(label, null, accept, "primary"));
  setTimeout(() => node.remove(), 2 * SHOWN_MS);
}

/** Stays until it is dismissed, since a refusal takes time to read. */
export function complain(error: unknown): void {
  const node = show(messageOf(error), "alert");
  node.append(iconButton("Dismiss", "close", () => node.remove()));
}

export function clearToast(): void {
  shown?.remove();
}
