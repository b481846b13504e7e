// What the user asks: a command and its arguments.

import type { Bytes, Command } from "./engine/protocol";

/** One argument as it would be typed. If it names a file, it brings the file along. */
export interface Entry {
  word: string;
  file?: Bytes;
}

/** By parameter. One that is left to its default is absent. */
export type Arguments = Map<string, Entry[]>;

export interface Question {
  command: Command;
  given: Arguments;
}

export function argumentsOf(words: Record<string, string | number>): Arguments {
  return new Map(Object.entries(words).map(([name, word]) => [name, [{ word: String(word) }]]));
}

export function withWords(given: Arguments, words: Record<string, string | number>): Arguments {
  return new Map([...given, ...argumentsOf(words)]);
}

/** Leaves out the arguments that the command does not take. */
export function questionFor(command: Command, given: Arguments): Question {
  const takes = (name: string): boolean => command.parameters.some((each) => each.name === name);
  return { command, given: new Map([...given].filter(([name]) => takes(name))) };
}

export function filesOf(given: Arguments): Map<string, Bytes> {
  const entries = [...given.values()].flat();
  return new Map(entries.flatMap(({ word, file }) => (file ? [[word, file] as const] : [])));
}

export function randomSeed(): number {
  return crypto.getRandomValues(new Uint32Array(1))[0] ?? 0;
}
