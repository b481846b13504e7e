// Completes the word at the cursor, from the language's words and the text's own.

import CodeMirror from "codemirror";
import "codemirror/addon/hint/show-hint";
import { languageOf, wordOf } from "./language";

const mostOffered = 12;

function hintsFor(editor: CodeMirror.Editor): CodeMirror.Hints {
  const to = editor.getCursor();
  const typed = /\p{L}[\p{L}\w]*$|$/u.exec(editor.getLine(to.line).slice(0, to.ch).slice(-60));
  const start = typed?.[0] ?? "";
  const text = editor.getValue();
  const { keywords, functions } = languageOf(text);
  const code = text.replace(/"[^"\n]*"|#.*|\\[^\\]*\\/g, " ");
  const names = (code.match(/[\p{L}\w]+/gu) ?? []).filter((word) => !/^d?\d/.test(word));
  const samples = new Map(
    [...names, ...keywords, ...functions].map((each) => [wordOf(each), each]),
  );
  const list = [...samples]
    .filter(([word]) => word !== start && word.toLowerCase().startsWith(start.toLowerCase()))
    .slice(0, start ? mostOffered : undefined)
    .map(([word, sample]) => ({
      text: sample.slice(0, word.length + 1),
      displayText: sample,
    }));
  return { list, from: CodeMirror.Pos(to.line, to.ch - start.length), to };
}

/**
 * Offers completions from the second letter of a word on, and at Ctrl-Space. Where nobody has asked
 * for them, Enter starts a new line until an arrow has been pressed.
 */
export function addCompletion(editor: CodeMirror.Editor): void {
  let takesEnter = false;
  function complete(isAskedFor: boolean): void {
    takesEnter = isAskedFor;
    editor.showHint({ hint: hintsFor, completeSingle: false, closeCharacters: /[^\p{L}\w]/u });
  }
  editor.addKeyMap({ "Ctrl-Space": (): void => complete(true) });
  editor.on("inputRead", (_, { origin }) => {
    const { type, string } = editor.getTokenAt(editor.getCursor());
    const isWord = ["variable", "def", "keyword", "builtin"].includes(type ?? "");
    if (origin === "+input" && isWord && string.length > 1 && !editor.state.completionActive) {
      complete(false);
    }
  });
  editor.getWrapperElement().addEventListener(
    "keydown",
    ({ key }) => {
      takesEnter ||= key === "ArrowUp" || key === "ArrowDown";
      if (key === "Enter" && !takesEnter) editor.closeHint();
    },
    { capture: true },
  );
}
