// Questions as command lines for the kybos program, and back.

import { encode } from "./bytes";
import type { Command, Parameter } from "./engine/protocol";
import type { Arguments, Question } from "./question";

function optionOf(parameter: Parameter): string {
  return `--${parameter.name.replaceAll("_", "-")}`;
}

/** For bash or zsh. What a terminal would obey, or would not show, is written as an escape. */
function quoted(word: string): string {
  if (/^[\w@%+:,./-][\w@%+:,./=-]*$/.test(word)) return word;
  const plain = word.replaceAll("'", "'\\''");
  const visible = plain.replace(/[^\P{C}\n]/gu, (character) => {
    const bytes = Array.from(encode(character), (byte) => byte.toString(8));
    return `'$'\\${bytes.join("\\")}''`;
  });
  return `'${visible}'`;
}

export function commandLineOf({ command, given }: Question): string {
  const looksLikeOption = (word: string): boolean => /^-[-h]/.test(word);
  const positionals: string[] = [];
  const options: string[] = [];
  for (const parameter of command.parameters) {
    const option = optionOf(parameter);
    for (const { word } of given.get(parameter.name) ?? []) {
      if (parameter.positional) positionals.push(word);
      else if (parameter.type === "flag") options.push(option);
      else options.push(...(looksLikeOption(word) ? [`${option}=${word}`] : [option, word]));
    }
  }
  const words = positionals.some(looksLikeOption)
    ? [...options, "--", ...positionals]
    : [...positionals, ...options];
  return ["kybos", command.name, ...words.map(quoted)].join(" ");
}

/** The arguments of the command's own example, but for the files that it names. */
export function exampleOf(command: Command): Arguments {
  const rest = command.example.slice(command.name.length);
  const words = (rest.match(/'[^']*'|\S+/g) ?? []).map((word) => word.replaceAll("'", ""));
  const positionals = command.parameters.filter((parameter) => parameter.positional);
  const given: Arguments = new Map();
  let position = 0;
  for (let word = words.shift(); word !== undefined; word = words.shift()) {
    const option = command.parameters.find((parameter) => optionOf(parameter) === word);
    const parameter = option ?? positionals[position++] ?? positionals.at(-1);
    const value = !option ? word : option.type === "flag" ? "yes" : (words.shift() ?? "");
    if (!parameter || parameter.type === "file" || parameter.type === "path") continue;
    given.set(parameter.name, [...(given.get(parameter.name) ?? []), { word: value }]);
  }
  return given;
}
