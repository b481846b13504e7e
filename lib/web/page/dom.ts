// Makes elements. Text goes in only as text nodes and properties, never as markup.

import type { Bytes } from "./engine/protocol";

type Tags = HTMLElementTagNameMap;

export function element<Tag extends keyof Tags>(
  tag: Tag,
  properties: Partial<Tags[Tag]> = {},
  ...children: (Node | string)[]
): Tags[Tag] {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

export function svg(
  tag: string,
  attributes: Record<string, string | number>,
  ...children: (Node | string)[]
): SVGElement {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  made.append(...children);
  return made;
}

export function box(className: string, ...children: (Node | string)[]): HTMLDivElement {
  return element("div", { className }, ...children);
}

export function hint(...children: (Node | string)[]): HTMLParagraphElement {
  return element("p", { className: "hint" }, ...children);
}

export function button(label: string, onclick: () => void, className = ""): HTMLButtonElement {
  return element("button", { type: "button", className, onclick }, label);
}

export function copyButton(label: string, text: () => string): HTMLButtonElement {
  const made = button(label, async () => {
    try {
      await navigator.clipboard.writeText(text());
      made.textContent = "Copied";
      setTimeout(() => made.replaceChildren(label), 1500);
    } catch {
      prompt("The browser keeps the page from copying. Copy this yourself:", text());
    }
  });
  return made;
}

export function download(name: string, content: Bytes): void {
  // With no type of its own, a file cannot be opened as a part of this page.
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

let lastId = 0;

export function newId(): string {
  return `id-${++lastId}`;
}
