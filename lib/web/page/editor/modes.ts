// Colours and indenting for each language.

import CodeMirror from "codemirror";
import { anyDice, kybos, type Language, wordOf } from "./language";

interface State {
  /** The brackets that are open. */
  depth: number;
  isInComment: boolean;
}

type Reader = (stream: CodeMirror.StringStream, state: State) => string | null;

function styleOfWord(word: string, language: Language): string | undefined {
  if (language.keywords.includes(word)) return "keyword";
  return language.functions.some((sample) => wordOf(sample) === word) ? "builtin" : undefined;
}

/** What both languages have. */
function readPlain(stream: CodeMirror.StringStream, state: State): string | null {
  if (stream.match(/^"[^"]*"?/)) return "string";
  if (stream.match(/^\d+(\.\d+)?/)) return "number";
  const sign = stream.next() ?? "";
  if ("([{".includes(sign)) ++state.depth;
  if (")]}".includes(sign)) state.depth = Math.max(state.depth - 1, 0);
  return null;
}

function readKybos(stream: CodeMirror.StringStream, state: State): string | null {
  if (stream.match(/^#.*/)) return "comment";
  if (stream.match(/^\d*d((\d+|%|f\b)[a-z\d!]*|(?=[{(]))/i)) return "dice";
  if (!stream.match(/^\p{L}[\p{L}\p{M}\w]*/u)) return readPlain(stream, state);
  const style = styleOfWord(stream.current().toLowerCase(), kybos);
  return style === "builtin" && stream.peek() !== "(" ? "variable" : (style ?? "variable");
}

function readAnyDice(stream: CodeMirror.StringStream, state: State): string | null {
  if (state.isInComment || stream.eat("\\")) {
    stream.eatWhile(/[^\\]/);
    state.isInComment = !stream.eat("\\");
    return "comment";
  }
  if (stream.match(/^\d*d(\d+|(?![a-z]))/)) return "dice";
  if (stream.match(/^[A-Z_]+/)) return "variable";
  if (!stream.match(/^[a-z]+/)) return readPlain(stream, state);
  return styleOfWord(stream.current(), anyDice) ?? "def";
}

function defineMode({ name }: Language, token: Reader): void {
  CodeMirror.defineMode(name, ({ indentUnit = 2 }) => ({
    startState: (): State => ({ depth: 0, isInComment: false }),
    token,
    indent: ({ depth }: State, line: string): number =>
      indentUnit * Math.max(depth - (/^[)\]}]/.test(line) ? 1 : 0), 0),
    electricInput: /^\s*[)\]}]$/,
  }));
}

defineMode(kybos, readKybos);
defineMode(anyDice, readAnyDice);
