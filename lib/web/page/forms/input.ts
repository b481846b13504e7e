// The controls that each hold one argument, and the simple ones among them.

import { element } from "../dom";
import type { Fault, Parameter } from "../engine/protocol";
import type { Entry } from "../question";

/** It tells of a change by an "input" event that bubbles. */
export interface Input {
  readonly element: HTMLElement;
  /** The part of it that the label names. */
  readonly control: HTMLElement;
  /** Undefined while it is left empty. */
  entry: Entry | undefined;
  /** Shows where in its text an error is, or clears that. */
  mark?(fault: Fault | undefined): void;
}

export function tellOfChange(source: HTMLElement): void {
  source.dispatchEvent(new Event("input", { bubbles: true }));
}

export class Checkbox implements Input {
  readonly element = element("input", { type: "checkbox" });
  readonly control = this.element;

  get entry(): Entry | undefined {
    return this.element.checked ? { word: "yes" } : undefined;
  }

  set entry(entry: Entry | undefined) {
    this.element.checked = entry !== undefined;
  }
}

export class TextLine implements Input {
  readonly element = element("input", { type: "text", autocapitalize: "off", spellcheck: false });
  readonly control = this.element;

  constructor(parameter: Parameter) {
    this.element.placeholder = parameter.default ?? "";
  }

  get entry(): Entry | undefined {
    const word = this.element.value.trim();
    return word ? { word } : undefined;
  }

  set entry(entry: Entry | undefined) {
    this.element.value = entry?.word ?? "";
  }
}

export class Choice implements Input {
  readonly element = element("select");
  readonly control = this.element;

  constructor(private readonly parameter: Parameter) {
    this.entry = undefined;
  }

  get entry(): Entry | undefined {
    const word = this.element.value;
    return word && word !== this.parameter.default ? { word } : undefined;
  }

  /** A word that is no choice is kept, for the command to refuse. */
  set entry(entry: Entry | undefined) {
    const usual = this.parameter.default ?? "";
    const chosen = entry?.word ?? usual;
    const words = new Set([usual, ...this.parameter.choices, chosen]);
    this.element.replaceChildren(...[...words].map((word) => new Option(word || "–", word)));
    this.element.value = chosen;
  }
}
