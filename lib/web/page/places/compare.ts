// Compare dice: four questions about one set.

import { Answer } from "../answers/answer";
import { folds } from "../answers/report";
import { box, button, element } from "../dom";
import { Form } from "../forms/form";
import { type Arguments, argumentsOf, questionFor } from "../question";
import {
  afterTyping,
  columns,
  commandNamed,
  type Place,
  reworded,
  type Surroundings,
} from "./place";

/** These wait until the first question has shown that the set can be read. */
const sequels = [
  { title: "The best strategy", command: "game", varies: "" },
  { title: "With more dice each", command: "reversal", varies: "max_dice" },
  { title: "Over more rounds", command: "matrix", varies: "rounds" },
];
/** The parameters that only one of the sequels gets, and their values if they are left empty. */
const varied = { max_dice: "4", rounds: "10" };
const notOffered = ["dice", "trials", "seed", "engine", "alpha"];

function titled(title: string, answer: Answer): HTMLElement {
  return box("titled", element("h2", {}, title), answer.element);
}

function argumentsVarying(varies: string, given: Arguments): Arguments {
  const all = [...argumentsOf(varied), ...given];
  return new Map(all.filter(([name]) => name === varies || !Object.hasOwn(varied, name)));
}

export function comparePlace({ registry, remember }: Surroundings): Place {
  const matrix = commandNamed(registry, "matrix");
  const parameters = [
    ...matrix.parameters.filter(({ name }) => !notOffered.includes(name)),
    ...commandNamed(registry, "reversal").parameters.filter(({ name }) => name === "max_dice"),
  ];
  const form = new Form(
    reworded(parameters, {
      max_dice: { default: varied.max_dice, help: "For “With more dice each”" },
      rounds: { default: varied.rounds, help: "For “Over more rounds”" },
    }),
    registry.sets,
  );
  const failed = form.mark.bind(form);
  const later = sequels.map((each) => ({
    ...each,
    answer: new Answer({ fold: folds.tables, failed }),
  }));
  const laterBox = box("", ...later.map(({ title, answer }) => titled(title, answer)));
  let asked: Arguments = new Map();
  const first = new Answer({
    fold: folds.tables,
    failed,
    chose(words): void {
      form.set(words);
      compare(false);
    },
    answered(_question, tentative): void {
      laterBox.hidden = false;
      for (const { command, varies, answer } of later) {
        const given = argumentsVarying(varies, asked);
        answer.ask(questionFor(commandNamed(registry, command), given), tentative);
      }
    },
  });

  function compare(tentative: boolean): void {
    asked = form.read();
    form.mark(undefined);
    remember(asked);
    laterBox.hidden = true;
    for (const { answer } of later) answer.clear();
    if (asked.has("set")) first.ask(questionFor(matrix, argumentsVarying("", asked)), tentative);
    else first.clear("Type the faces of two or more dice, or pick a set.");
  }

  const extent = box("pair", ...form.takeOut("max_dice", "rounds"));
  const jumps = later.map(({ title, answer }) =>
    button(`↓ ${title}`, () => answer.reveal(), "quiet"),
  );
  const controls = box("", ...form.takeOut("set"), extent, form.more, box("row", ...jumps));
  afterTyping(controls, () => compare(false));
  return {
    element: columns(controls, titled("Who beats whom", first), laterBox),
    open(given: Arguments): void {
      form.write(given.size > 0 ? given : argumentsOf({ set: "efron" }));
      compare(given.size > 0);
    },
  };
}
