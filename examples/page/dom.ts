/// <reference lib="dom" />

export const element = <T extends HTMLElement = HTMLInputElement>(id: string): T =>
  document.getElementById(id) as T;

export function show(id: string, text: string): void {
  element(id).textContent = text;
}

/** A new element. Strings among `children` become text, never markup. */
export function make<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]> = {},
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}
