// Compare dice: four questions about one set.

import { Answer } from "../answers/answer";
import { box, element } from "../dom";
import { Form } from "../forms/form";
import { type Arguments, argumentsOf, questionFor, withWords } from "../question";
import {
  afterTyping,
  columns,
  commandNamed,
  type Place,
  reworded,
  type Surroundings,
} from "./place";

/** The later questions, which wait until the first has shown that the set can be read. */
const sequels: { title: string; command: string; words: Record<string, number> }[] = [
  { title: "The best strategy", command: "game", words: {} },
  { title: "With more dice each", command: "reversal", words: { max_dice: 4 } },
  { title: "Over ten rounds", command: "matrix", words: { rounds: 10 } },
];
/** Parameters of a matrix that the questions set themselves, or that are for simulating. */
const notOffered = ["dice", "rounds", "trials", "seed", "engine", "alpha"];

function titled(title: string, answer: Answer): HTMLElement {
  return box("titled", element("h2", {}, title), answer.element);
}

export function comparePlace({ registry, remember }: Surroundings): Place {
  const matrix = commandNamed(registry, "matrix");
  const form = new Form(
    reworded(
      matrix.parameters.filter(({ name }) => !notOffered.includes(name)),
      {
        set: { help: "Pick a set, or type a line for each die: its name, a colon and its faces." },
      },
    ),
    registry.sets,
  );
  const later = sequels.map((sequel) => ({ ...sequel, answer: new Answer() }));
  const laterBox = box("", ...later.map(({ title, answer }) => titled(title, answer)));
  const first = new Answer({
    failed: (place) => form.mark(place),
    answered({ given }, tentative): void {
      laterBox.hidden = false;
      for (const { command, words, answer } of later) {
        answer.ask(
          questionFor(commandNamed(registry, command), withWords(given, words)),
          tentative,
        );
      }
    },
  });

  function compare(tentative: boolean): void {
    const given = form.read();
    form.mark(undefined);
    remember(given);
    laterBox.hidden = true;
    for (const { answer } of later) answer.clear();
    if (given.has("set")) first.ask({ command: matrix, given }, tentative);
    else first.clear("Type the faces of two or more dice, or pick a set.");
  }

  const controls = box("", ...form.takeOut("set"), form.more);
  afterTyping(controls, () => compare(false));
  return {
    element: columns(controls, titled("Who beats whom", first), laterBox),
    open(given: Arguments): void {
      form.write(given.size > 0 ? given : argumentsOf({ set: "efron" }));
      compare(given.size > 0);
    },
  };
}
