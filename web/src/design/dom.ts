type Child = Node | string;

/** Strings become text nodes, so users' text can never be markup. */
export function el<K extends keyof HTMLElementTagNameMap>(
  tag: K,
  attributes: string | Record<string, string> = {},
  ...children: Child[]
): HTMLElementTagNameMap[K] {
  const node = document.createElement(tag);
  const all = typeof attributes === "string" ? { class: attributes } : attributes;
  for (const [name, value] of Object.entries(all)) node.setAttribute(name, value);
  node.append(...children);
  return node;
}

export function svg<K extends keyof SVGElementTagNameMap>(
  tag: K,
  attributes: Record<string, string>,
  ...children: Child[]
): SVGElementTagNameMap[K] {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children);
  return node;
}

// These run every frame. They write only what has changed, since a write costs a layout.

export function setText(node: Node, text: string): void {
  const child = node.firstChild;
  // Changing a text node is far cheaper than replacing it.
  if (!child || !text) {
    if (child || text) node.textContent = text;
  } else if (child.nodeValue !== text) child.nodeValue = text;
}

export function setAttribute(node: Element, name: string, value: string | boolean): void {
  if (node.getAttribute(name) !== String(value)) node.setAttribute(name, String(value));
}

export function setFlag(node: Element, name: "hidden" | "disabled", on: boolean): void {
  if (node.hasAttribute(name) !== on) node.toggleAttribute(name, on);
}

export function setVariable(node: HTMLElement | SVGElement, name: string, value: number): void {
  const text = value.toFixed(3);
  if (node.style.getPropertyValue(name) !== text) node.style.setProperty(name, text);
}
