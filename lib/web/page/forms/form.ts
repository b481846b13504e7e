// A form, made from parameters of the registry.

import { box, element } from "../dom";
import type { Fault, Parameter, PublishedSet } from "../engine/protocol";
import { type Arguments, withFilesApart } from "../question";
import { Field } from "./field";
import type { Input } from "./input";

/** These are about a terminal, an exit code, or files on a disk. */
const onlyForProgram = [
  "check",
  "force",
  "format",
  "quote_big_integers",
  "resume",
  "shard",
  "table",
];

function isOnPage({ name, type }: Parameter): boolean {
  return type !== "path" && !onlyForProgram.includes(name);
}

export class Form {
  /** The fields that are not in plain view. */
  readonly more = element("details", { className: "more" }, element("summary", {}, "More options"));
  private readonly fields = new Map<string, Field>();

  /** Every field starts among the `more`, until it is taken out. */
  constructor(parameters: Parameter[], sets: PublishedSet[]) {
    for (const parameter of parameters.filter(isOnPage)) {
      this.fields.set(parameter.name, new Field(parameter, sets));
    }
    this.more.append(box("fields", ...[...this.fields.values()].map((field) => field.element)));
  }

  get names(): string[] {
    return [...this.fields.keys()];
  }

  /** The elements of these fields, to be put in plain view. */
  takeOut(...names: string[]): HTMLElement[] {
    return names.flatMap((name) => this.fields.get(name)?.element ?? []);
  }

  read(): Arguments {
    const all = [...this.fields].map(([name, field]) => [name, field.read()] as const);
    return withFilesApart(new Map(all.filter(([, entries]) => entries.length > 0)));
  }

  /** Throws an error that is meant for the user if it cannot hold them, and is then unchanged. */
  write(given: Arguments): void {
    for (const [name, entries] of given) {
      const field = this.fields.get(name);
      if (!field) throw new Error(`This link sets “${name}”, which this page does not know.`);
      if (!field.takes(entries.length)) throw new Error(`This link sets “${name}” twice.`);
    }
    for (const [name, field] of this.fields) {
      field.write(given.get(name) ?? []);
      if (given.has(name)) this.reveal(field);
    }
  }

  /** Changes only these fields, and shows them. */
  set(words: Record<string, string>): void {
    for (const [name, field] of this.fields) {
      const word = words[name];
      if (word === undefined) continue;
      field.write([{ word }]);
      this.reveal(field);
    }
  }

  append(name: string, word: string): void {
    this.fields.get(name)?.append(word);
  }

  inputAt({ parameter, index }: Fault): Input | undefined {
    return this.fields.get(parameter)?.inputAt(index);
  }

  mark(fault: Fault | undefined): void {
    for (const [name, field] of this.fields) {
      field.mark(fault?.parameter === name ? fault : undefined);
      if (fault?.parameter === name) this.reveal(field);
    }
  }

  private reveal(field: Field): void {
    if (this.more.contains(field.element)) this.more.open = true;
  }
}
