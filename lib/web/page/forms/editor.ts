// A box for data or for one short expression, which grows with it and can mark an error in it.

import { decode, encode } from "../bytes";
import { box, element } from "../dom";
import type { ErrorPlace } from "../engine/protocol";
import type { Entry } from "../question";
import type { Input } from "./input";

/** The start and the end of what is to be marked. */
export function spanOf(text: string, { offset, line }: ErrorPlace): [number, number] | undefined {
  if (offset !== undefined) {
    const start = decode(encode(text).subarray(0, offset)).length;
    return [start, start + (/^([\p{L}\p{M}\w]+|.)/u.exec(text.slice(start))?.[0].length ?? 0)];
  }
  if (line === undefined) return undefined;
  const lines = text.split("\n");
  const end = lines.slice(0, line).join("\n").length;
  return [end - (lines[line - 1]?.length ?? 0), end];
}

export class Editor implements Input {
  readonly control = element("textarea", { rows: 1, autocapitalize: "off", spellcheck: false });
  /** An unseen copy of the text, behind it. It gives the box its height, and holds the mark. */
  private readonly backdrop = element("div", { className: "backdrop", ariaHidden: "true" });
  readonly element = box("editor", this.backdrop, this.control);

  constructor() {
    this.control.setAttribute("autocorrect", "off");
    this.control.addEventListener("input", () => this.mark(undefined));
  }

  get text(): string {
    return this.control.value;
  }

  set text(text: string) {
    this.control.value = text;
    this.mark(undefined);
  }

  get entry(): Entry | undefined {
    return this.text.trim() ? { word: this.text } : undefined;
  }

  set entry(entry: Entry | undefined) {
    this.text = entry?.word ?? "";
  }

  mark(place: ErrorPlace | undefined): void {
    const text = this.text;
    const span = place && spanOf(text, place);
    if (!span) {
      this.backdrop.replaceChildren(`${text}\n`);
      return;
    }
    const [start, end] = span;
    const mark = element("mark", {}, text.slice(start, end));
    this.backdrop.replaceChildren(text.slice(0, start), mark, `${text.slice(end)}\n`);
  }
}
