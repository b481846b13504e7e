// A file: typed or pasted as text, or else chosen or dropped.

import { decode, encode } from "../bytes";
import { box, button, element } from "../dom";
import type { Fault } from "../engine/protocol";
import type { Entry } from "../question";
import { Editor } from "./editor";
import { type Input, tellOfChange } from "./input";

const mostFileBytes = 200e6;
/** A browser is slow to lay out more than this, so a longer paste is kept as a file. */
const mostTypedCharacters = 100_000;

export class FileInput implements Input {
  private readonly editor = new Editor();
  private readonly picker = element("input", { type: "file", hidden: true });
  private readonly status = element("span", { className: "file-name", role: "status" });
  private readonly remover = button("Remove", () => {
    this.entry = undefined;
    this.control.focus();
    tellOfChange(this.element);
  });
  readonly control = this.editor.control;
  readonly element = box(
    "file-input",
    this.editor.element,
    box(
      "row",
      button("Choose a file…", () => this.picker.click()),
      this.status,
      this.remover,
      this.picker,
    ),
  );
  /** A file that is kept as it came, since it may be a workbook, or not in UTF-8. */
  private attached: Entry | undefined;

  /** What is typed becomes a file of this name. */
  constructor(private readonly typedName: string) {
    this.entry = undefined;
    this.picker.oninput = (event): void => event.stopPropagation();
    this.picker.onchange = async (): Promise<void> => {
      await this.take(this.picker.files?.[0]);
      this.picker.value = "";
    };
    this.element.ondrop = (event): void => {
      if (event.dataTransfer?.files.length) event.preventDefault();
      this.take(event.dataTransfer?.files[0]);
    };
    this.control.onpaste = (event): void => {
      const pasted = event.clipboardData?.getData("text") ?? "";
      if (pasted.length <= mostTypedCharacters) return;
      event.preventDefault();
      const { value, selectionStart, selectionEnd } = this.control;
      const parts = [value.slice(0, selectionStart), pasted, value.slice(selectionEnd)];
      this.take(new File(parts, "pasted.txt"));
    };
  }

  get entry(): Entry | undefined {
    if (this.attached || !this.editor.entry) return this.attached;
    return { word: this.typedName, file: encode(this.editor.text) };
  }

  set entry(entry: Entry | undefined) {
    const text = entry?.word === this.typedName && entry.file ? decode(entry.file) : undefined;
    const wasTyped =
      text !== undefined && text.length <= mostTypedCharacters && !/[\0\uFFFD]/.test(text);
    this.editor.text = wasTyped ? text : "";
    this.attach(wasTyped ? undefined : entry);
  }

  mark(fault: Fault | undefined): void {
    this.editor.mark(fault);
  }

  private attach(entry: Entry | undefined): void {
    this.attached = entry;
    this.editor.element.hidden = entry !== undefined;
    this.remover.hidden = entry === undefined;
    const size = entry?.file
      ? `${entry.file.length.toLocaleString("en")} bytes`
      : "not in the link, so choose it again";
    this.status.textContent = entry ? `${entry.word} (${size})` : "";
  }

  private async take(file: File | undefined): Promise<void> {
    if (!file) return;
    if (file.size > mostFileBytes) {
      this.status.textContent = `${file.name} is over the limit of ${mostFileBytes / 1e6} MB.`;
      return;
    }
    try {
      this.attach({ word: file.name, file: new Uint8Array(await file.arrayBuffer()) });
      tellOfChange(this.element);
    } catch {
      this.status.textContent = `${file.name} cannot be read. Is it a folder?`;
    }
  }
}
