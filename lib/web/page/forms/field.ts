// One parameter in a form: its label, its help, and an input for each of its arguments.

import { box, button, element, hint, newId } from "../dom";
import { ProgramEditor } from "../editor/program_editor";
import type { Fault, Parameter, PublishedSet } from "../engine/protocol";
import type { Entry } from "../question";
import { Editor } from "./editor";
import { FileInput } from "./file_input";
import { Checkbox, Choice, type Input, TextLine, tellOfChange } from "./input";
import { SetInput, setOfExpressions } from "./set_input";

/** The help without what only a terminal has. */
function helpOf({ type, help }: Parameter): string {
  if (type === "set" && help.includes("standard input")) {
    return "Pick a set, or type a line for each die: its name, a colon and its faces.";
  }
  return help
    .replace(", or - for standard input", "")
    .replace(", a program, or @FILE", ", or a program");
}

export class Field {
  readonly element: HTMLElement;
  private readonly id = newId();
  private readonly list = box("inputs");
  private inputs: Input[] = [];
  private made = 0;

  constructor(
    private readonly parameter: Parameter,
    private readonly sets: PublishedSet[],
  ) {
    const label = element("label", { htmlFor: this.id }, parameter.label);
    const help = Object.assign(hint(helpOf(parameter)), { id: `${this.id}-help` });
    this.element = box(`field ${parameter.type}`, label, this.list, help);
    if (parameter.repeats) {
      this.element.append(button("Add another", () => this.add().control.focus(), "quiet"));
    }
    this.write([]);
  }

  read(): Entry[] {
    return this.inputs.flatMap((input) => input.entry ?? []);
  }

  /** Whether it can hold so many arguments. */
  takes(count: number): boolean {
    return count <= 1 || this.parameter.repeats || this.parameter.type === "set";
  }

  write(entries: Entry[]): void {
    const isSetOfWords = this.parameter.type === "set" && entries.length > 1;
    const [first, ...others] = isSetOfWords ? [setOfExpressions(this.parameter, entries)] : entries;
    this.inputs = [];
    this.made = 0;
    this.list.replaceChildren();
    for (const entry of [first, ...others]) this.add().entry = entry;
  }

  /** Adds an argument, for the user to change. */
  append(word: string): void {
    const input = this.inputs.find(({ entry }) => !entry) ?? this.add();
    input.entry = { word };
    input.control.focus();
    tellOfChange(this.element);
  }

  /** The input that holds this one of its arguments. */
  inputAt(index: number): Input | undefined {
    return this.inputs.filter((input) => input.entry)[index] ?? this.inputs[0];
  }

  mark(fault: Fault | undefined): void {
    const wrong = fault && this.inputAt(fault.index);
    for (const input of this.inputs) {
      input.control.ariaInvalid = String(input === wrong);
      input.mark?.(input === wrong ? fault : undefined);
    }
  }

  private add(): Input {
    const number = ++this.made;
    const input = this.makeInput(number);
    const row = box("input", input.element);
    input.control.setAttribute("aria-describedby", `${this.id}-help`);
    if (number === 1) {
      input.control.id = this.id;
    } else {
      input.control.ariaLabel = `${this.parameter.label} ${number}`;
      const remover = button("×", () => this.remove(input, row), "quiet");
      row.append(Object.assign(remover, { ariaLabel: `Remove ${input.control.ariaLabel}` }));
    }
    this.inputs.push(input);
    this.list.append(row);
    return input;
  }

  private remove(input: Input, row: HTMLElement): void {
    this.inputs = this.inputs.filter((each) => each !== input);
    row.remove();
    this.inputs.at(-1)?.control.focus();
    tellOfChange(this.element);
  }

  private makeInput(number: number): Input {
    const { type, typed_name = `typed${number > 1 ? number : ""}.txt` } = this.parameter;
    if (type === "flag") return new Checkbox();
    if (type === "choice") return new Choice(this.parameter);
    if (type === "expression") {
      return this.parameter.repeats ? new ProgramEditor(this.parameter.label) : new Editor();
    }
    if (type === "set") return new SetInput(this.parameter, this.sets);
    if (type === "file") return new FileInput(typed_name);
    return new TextLine(this.parameter);
  }
}
