// Roll: the exact answer as one types, and a simulation at the press of a button.

import { Answer } from "../answers/answer";
import { folds } from "../answers/report";
import { box, button, element } from "../dom";
import { Form } from "../forms/form";
import { keepForBack } from "../link";
import { type Arguments, argumentsOf, only, questionFor, randomSeed, withWords } from "../question";
import { type Example, resources } from "../resources";
import { settlingFrames } from "./frames";
import { notationHelp } from "./notation_help";
import {
  afterTyping,
  columns,
  commandNamed,
  type Place,
  reworded,
  type Surroundings,
} from "./place";

const firstExample = "4d6kh3";
const shortExamples: Example[] = [
  { title: "Two dice", program: "2d6" },
  { title: "Drop the lowest", program: firstExample },
  { title: "Advantage", program: "2d20kh1 + 5" },
  { title: "Exploding dice", program: "3d6!" },
  { title: "Count successes", program: "8d10cs>=7" },
  { title: "Your own faces", program: "d{1,2,2,3,3,4} + d{1,3,4,5,6,8}" },
  {
    title: "Keep it, or roll again?",
    program: `r = d6;
for again in 1..2 {
  choose move in ["keep", "roll"];
  if move == "keep" { break }
  r = d6
}
maximize r`,
  },
  {
    title: "From AnyDice",
    program: `loop N over {3..5} {
  output [highest 3 of Nd6] named "best 3 of [N]"
}`,
  },
];
const usualTrials = "1000000";

/**
 * Whether a text has a goal, outside its comments and labels. Such a word may also be a name, or
 * stand in a comment or a function of AnyDice's.
 */
function hasGoal(text: string): boolean {
  const code = text.replace(/\\[^\\]*\\|"[^"\n]*"|#.*/g, " ");
  if (/\bfunction\s*:/.test(code) && /\boutput\b/.test(text)) return false;
  return /\b(max|min)imi[sz]e\b/.test(code) && !/\b(max|min)imi[sz]e\s*=/.test(code);
}

function gallery(choose: (example: Example) => void): HTMLElement {
  const buttons = [...shortExamples, ...resources.examples].map((example) =>
    button(example.title, () => choose(example)),
  );
  return box("gallery", element("h2", {}, "Examples"), ...buttons);
}

export function rollPlace({ registry, remember }: Surroundings): Place {
  const dist = commandNamed(registry, "dist");
  const simulate = commandNamed(registry, "simulate");
  const solveGame = commandNamed(registry, "solve");
  const declared = [dist, solveGame, simulate].flatMap((command) => command.parameters);
  const parameters = new Map(declared.map((each) => [each.name, each]));
  parameters.delete("precision");
  const form = new Form(
    reworded([...parameters.values()], {
      rolls: {
        help: "Dice such as 3d6+2, a game or an AnyDice program. The answer follows as you type.",
      },
      trials: { default: usualTrials, help: "How many times to roll" },
      seed: { default: "random", help: "Repeats a run" },
    }),
    registry.sets,
  );
  const answer = new Answer({ fold: folds.program, failed: (place) => form.mark(place) });

  const decisions = box("fields", ...form.takeOut("play", "at"));
  let isSimulation = false;

  /** Shows the fields for decisions only if each text has a goal, and says whether it has. */
  function noticeGoals(given: Arguments): boolean {
    const areGames = given.get("rolls")?.every(({ word }) => hasGoal(word)) ?? false;
    decisions.style.display = areGames || given.has("play") ? "" : "none";
    return areGames;
  }

  function solve(tentative: boolean): void {
    isSimulation = false;
    const given = form.read();
    const question = questionFor(noticeGoals(given) ? solveGame : dist, given);
    form.mark(undefined);
    remember(question.given);
    if (question.given.has("rolls")) answer.ask(question, tentative);
    else answer.clear("Type some dice, such as 2d6, or pick an example.");
  }

  function roll(tentative: boolean, seed: string | number = randomSeed()): void {
    const usual = argumentsOf({ trials: usualTrials, seed });
    const question = questionFor(simulate, new Map([...usual, ...form.read()]));
    if (!question.given.has("rolls")) {
      solve(tentative);
      return;
    }
    isSimulation = true;
    noticeGoals(question.given);
    form.mark(undefined);
    remember(question.given);
    answer.ask(question, tentative, tentative ? undefined : settlingFrames(question));
  }

  const editors = box("", ...form.takeOut("rolls"));
  const rollButton = element("button", { className: "primary" }, "Roll");
  const examples = gallery(({ program }) => {
    keepForBack();
    form.write(withWords(only(form.read(), "trials", "seed"), { rolls: program }));
    solve(false);
  });
  const controls = element(
    "form",
    {},
    editors,
    decisions,
    box("rolling", rollButton, ...form.takeOut("trials", "seed")),
    notationHelp(),
    form.more,
  );
  const waits = [editors, decisions, form.more].map((part) =>
    afterTyping(part, () => solve(false)),
  );
  controls.oninput = (): void => {
    if (isSimulation) answer.outdate();
  };
  controls.onsubmit = (event): void => {
    event.preventDefault();
    for (const callOff of waits) callOff();
    roll(false);
    answer.reveal();
  };

  return {
    element: box("roll", columns(controls, answer.element), examples),
    open(given: Arguments): void {
      // A link's seed stays out of the form, so that the next press of Roll is a new roll.
      const unseeded = new Map([...given].filter(([name]) => name !== "seed"));
      form.write(given.size > 0 ? unseeded : argumentsOf({ rolls: firstExample }));
      if (given.has("seed")) roll(true, given.get("seed")?.[0]?.word);
      else solve(given.size > 0);
    },
  };
}
