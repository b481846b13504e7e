// What the places of the page have in common.

import { box } from "../dom";
import type { Command, Parameter, Registry } from "../engine/protocol";
import type { Arguments } from "../question";

export interface Place {
  readonly element: HTMLElement;
  /**
   * Takes the arguments of a link, or opens on its example if there are none. Throws an error that
   * is meant for the user if it cannot.
   */
  open(given: Arguments): void;
  /** The name of another place, if that is where a link with these arguments belongs. */
  redirect?(given: Arguments): string | undefined;
}

export interface Surroundings {
  registry: Registry;
  /** Puts the place's question into the address. */
  remember(given: Arguments): void;
}

export function commandNamed(registry: Registry, name: string): Command {
  const command = registry.commands.find((each) => each.name === name);
  if (!command) throw new Error(`There is no command “${name}”.`);
  return command;
}

/** The parameters, with some of their properties changed. */
export function reworded(
  parameters: Parameter[],
  changes: Record<string, Partial<Parameter>>,
): Parameter[] {
  return parameters.map((parameter) => ({ ...parameter, ...changes[parameter.name] }));
}

/** Side by side where there is room. */
export function columns(question: HTMLElement, ...answers: HTMLElement[]): HTMLElement {
  question.classList.add("question");
  return box("columns", question, box("answers", ...answers));
}

/** Calls `settled` when typing in the element pauses. Returns a way to call that off. */
export function afterTyping(source: HTMLElement, settled: () => void): () => void {
  let timer: number | undefined;
  source.addEventListener("input", () => {
    clearTimeout(timer);
    timer = setTimeout(settled, 250);
  });
  return () => clearTimeout(timer);
}
