// What the user asks: a command and its arguments.

import type { Bytes, Command, Part } from "./engine/protocol";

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
  /** What is to be shown of the answer. */
  part?: Part;
}

export function argumentsOf(words: Record<string, string | number>): Arguments {
  return new Map(Object.entries(words).map(([name, word]) => [name, [{ word: String(word) }]]));
}

export function withWords(given: Arguments, words: Record<string, string | number>): Arguments {
  return new Map([...given, ...argumentsOf(words)]);
}

export function only(given: Arguments, ...names: string[]): Arguments {
  return new Map([...given].filter(([name]) => names.includes(name)));
}

export function without(given: Arguments, ...names: string[]): Arguments {
  return new Map([...given].filter(([name]) => !names.includes(name)));
}

/** Leaves out the arguments that the command does not take. */
export function questionFor(command: Command, given: Arguments): Question {
  return { command, given: only(given, ...command.parameters.map(({ name }) => name)) };
}

/** Files are known by name, so a second one of the same name is numbered. */
export function withFilesApart(given: Arguments): Arguments {
  const taken = new Set<string>();
  const renamed = ({ word, file }: Entry): Entry => {
    if (!file) return { word };
    let name = word;
    for (let number = 2; taken.has(name); ++number) name = `${number}-${word}`;
    taken.add(name);
    return { word: name, file };
  };
  return new Map([...given].map(([parameter, entries]) => [parameter, entries.map(renamed)]));
}

export function filesOf(given: Arguments): Map<string, Bytes> {
  const entries = [...given.values()].flat();
  return new Map(entries.flatMap(({ word, file }) => (file ? [[word, file] as const] : [])));
}

export function randomSeed(): number {
  return crypto.getRandomValues(new Uint32Array(1))[0] ?? 0;
}
