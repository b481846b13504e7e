// The editor for a program, on CodeMirror.

import CodeMirror from "codemirror";
import "codemirror/addon/edit/matchbrackets";
import "./modes";
import { encode } from "../bytes";
import { box, button, download, element } from "../dom";
import type { Fault } from "../engine/protocol";
import { spanOf } from "../forms/editor";
import { type Input, tellOfChange } from "../forms/input";
import { keepForBack } from "../link";
import type { Entry } from "../question";
import { addCompletion } from "./completion";
import { kybos, languageOf } from "./language";

/** The library's own limit on the length of a program. */
const mostProgramBytes = 1e6;
/** A browser is slow to wrap a longer line. */
const longestWrapped = 10_000;

/** It heeds a byte-order mark, which File.text() does not. */
function textOf(file: File): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = (): void => resolve(String(reader.result));
    reader.onerror = reject;
    reader.readAsText(file);
  });
}

export class ProgramEditor implements Input {
  private readonly picker = element("input", { type: "file", hidden: true });
  private readonly status = element("span", { className: "file-name", role: "status" });
  readonly element = box("program");
  private readonly editor = CodeMirror(this.element, {
    mode: kybos.name,
    lineNumbers: true,
    lineWrapping: true,
    matchBrackets: true,
    dragDrop: false,
    // Tab moves on, so that the keyboard is never trapped. Lines indent themselves.
    extraKeys: {
      Tab: false,
      "Shift-Tab": false,
      "Ctrl-S": (): void => this.save(),
      "Cmd-S": (): void => this.save(),
    },
  });
  readonly control: HTMLElement = this.editor.getInputField();
  private fileName = "program.dice";
  private marks: { clear(): void }[] = [];

  constructor(label: string) {
    Object.assign(this.control, { ariaLabel: label, role: "textbox", ariaMultiLine: "true" });
    this.element.append(
      box(
        "row tools",
        button("Open…", () => this.picker.click(), "quiet"),
        button("Save", () => this.save(), "quiet"),
        this.status,
        this.picker,
      ),
    );
    this.listenForFiles();
    addCompletion(this.editor);
    // CodeMirror has yet to take in what the browser's own event tells of.
    this.control.addEventListener("input", (event) => event.stopPropagation());
    this.editor.on("beforeChange", (_, { text }) => {
      if (text.some((line) => line.length > longestWrapped)) {
        this.editor.setOption("lineWrapping", false);
      }
    });
    this.editor.on("changes", (_, changes) => {
      const { name } = languageOf(this.editor.getValue());
      if (name !== this.editor.getOption("mode")) this.editor.setOption("mode", name);
      if (changes.some(({ origin }) => origin !== "setValue")) tellOfChange(this.element);
    });
    new ResizeObserver(() => this.editor.refresh()).observe(
      this.status.parentElement ?? this.status,
    );
  }

  get entry(): Entry | undefined {
    const word = this.editor.getValue();
    return word.trim() ? { word } : undefined;
  }

  set entry(entry: Entry | undefined) {
    this.editor.setValue(entry?.word ?? "");
    this.editor.clearHistory();
  }

  /** Underlines the place, and sets the message under its line. */
  mark(fault: Fault | undefined): void {
    for (const mark of this.marks.splice(0)) mark.clear();
    const span = fault && spanOf(this.editor.getValue(), fault);
    if (!span) return;
    const from = this.editor.posFromIndex(span[0]);
    const message = fault.message.replace(/^line \d+, column \d+: /, "");
    this.marks = [
      this.editor.markText(from, this.editor.posFromIndex(span[1]), { className: "wrong" }),
      this.editor.addLineWidget(from.line, box("complaint", message), { noHScroll: true }),
    ];
    if (!this.editor.hasFocus())
      this.editor.scrollTo(null, this.editor.heightAtLine(from.line - 2, "local"));
  }

  /** Puts a line before the text, with a part of it selected, to be typed over. */
  prepend(line: string, selected: string): void {
    const start = line.lastIndexOf(selected);
    this.editor.replaceRange(`${line}\n`, CodeMirror.Pos(0, 0));
    this.editor.setSelection(CodeMirror.Pos(0, start), CodeMirror.Pos(0, start + selected.length));
    this.editor.focus();
  }

  private listenForFiles(): void {
    this.picker.oninput = (event): void => event.stopPropagation();
    this.picker.onchange = async (): Promise<void> => {
      await this.open(this.picker.files?.[0]);
      this.picker.value = "";
    };
    this.element.addEventListener("drop", (event) => this.open(event.dataTransfer?.files[0]), true);
  }

  private async open(file: File | undefined): Promise<void> {
    if (!file) return;
    const refuse = (reason: string): void => this.status.replaceChildren(`${file.name} ${reason}`);
    if (file.size > mostProgramBytes) return refuse("is over the limit of 1 MB for a program.");
    const text = await textOf(file).catch(() => undefined);
    if (text === undefined) return refuse("cannot be read. Is it a folder?");
    if (/[\0\uFFFD]/.test(text)) return refuse("is not text in UTF-8. Save it as that.");
    keepForBack();
    this.fileName = `${file.name.replace(/\.(dice|txt)$/i, "")}.dice`;
    this.status.textContent = file.name;
    this.editor.replaceRange(text, CodeMirror.Pos(0, 0), CodeMirror.Pos(this.editor.lastLine()));
    this.editor.setCursor(0, 0);
  }

  private save(): void {
    download(this.fileName, encode(this.editor.getValue().replace(/\n?$/, "\n")));
  }
}
