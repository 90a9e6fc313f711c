import { el } from "./dom";

export function switchRow(
  label: string,
  note: string,
  change: (on: boolean) => void,
): { root: HTMLElement; input: HTMLInputElement } {
  const input = el("input", { type: "checkbox", role: "switch" });
  input.addEventListener("change", () => change(input.checked));
  return {
    root: el("label", "switch", el("span", {}, label, el("small", {}, note)), input),
    input,
  };
}
