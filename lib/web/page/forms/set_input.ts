// A set of dice: a published one, or a file. Changing a published set's faces makes it a file.

import { encode } from "../bytes";
import { box, element } from "../dom";
import type { Fault, Parameter, PublishedSet } from "../engine/protocol";
import { keepForBack } from "../link";
import type { Entry } from "../question";
import { FileInput } from "./file_input";
import type { Input } from "./input";

/** Of the file that typed faces become. */
function typedNameOf({ name }: Parameter): string {
  return name === "set" ? "dice.txt" : `${name}.txt`;
}

/** Several expressions as one file, with a line for each. A name cannot have the signs that end one. */
export function setOfExpressions(parameter: Parameter, entries: Entry[]): Entry {
  const lines = entries.map(({ word }, place) => {
    const line = word.replace(/("[^"\n]*")|#.*/g, "$1").replace(/[\r\n]+/g, " ");
    return `${/[=:;]/.test(line) ? `die${place + 1}` : line}: ${line}`;
  });
  return { word: typedNameOf(parameter), file: encode(lines.join("\n")) };
}

export class SetInput implements Input {
  private readonly menu = element("select", { ariaLabel: "Published set" });
  private readonly faces: FileInput;
  readonly control: HTMLTextAreaElement;
  readonly element: HTMLElement;
  /** What the user had, so that a look at a published set does not lose it. */
  private own: Entry | undefined;

  constructor(
    private readonly parameter: Parameter,
    private readonly sets: PublishedSet[],
  ) {
    this.faces = new FileInput(typedNameOf(parameter));
    this.control = this.faces.control;
    this.element = box("set-input", this.menu, this.faces.element);
    this.menu.append(
      new Option("Your own dice", ""),
      ...sets.map(({ name, title }) => new Option(title, name)),
    );
    this.control.placeholder = "Red: 2 2 4 4 9 9\nBlue: 1 1 6 6 8 8\nGreen: 3 3 5 5 7 7";
    this.menu.oninput = (): void => {
      keepForBack();
      this.entry = this.menu.value ? { word: this.menu.value } : this.own;
    };
    this.faces.element.oninput = (): void => {
      this.menu.value = "";
      this.own = this.faces.entry;
    };
  }

  get entry(): Entry | undefined {
    return this.menu.value ? { word: this.menu.value } : this.faces.entry;
  }

  set entry(entry: Entry | undefined) {
    const published = entry?.file ? undefined : this.sets.find(({ name }) => name === entry?.word);
    this.menu.value = published?.name ?? "";
    this.faces.entry = published
      ? { word: typedNameOf(this.parameter), file: encode(published.faces) }
      : entry;
    if (!published) this.own = entry;
  }

  mark(fault: Fault | undefined): void {
    this.faces.mark(fault);
  }
}
