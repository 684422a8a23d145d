/** A new element. Strings become text nodes, never markup. */
export function element<K extends keyof HTMLElementTagNameMap>(
  tag: K,
  className: string,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[K] {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

export function button(className: string, onClick: () => void, ...children: (Node | string)[]): HTMLButtonElement {
  return Object.assign(element("button", className, ...children), { type: "button", onclick: onClick });
}

export function serialize(node: Node): string {
  return new XMLSerializer().serializeToString(node);
}
