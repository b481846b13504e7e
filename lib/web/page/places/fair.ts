// Is my die fair? This is for a log that is pasted or dropped.

import { Answer } from "../answers/answer";
import { box, element } from "../dom";
import { Form } from "../forms/form";
import type { Arguments } from "../question";
import {
  afterTyping,
  columns,
  commandNamed,
  type Place,
  reworded,
  type Surroundings,
} from "./place";

/** A report calls a die by the name of its file. */
export const logName = "die.txt";

export function planningAdvice(): HTMLElement {
  return element(
    "p",
    { className: "advice" },
    element("strong", {}, "Choose the number of rolls beforehand. "),
    "If you test as you go and stop when the verdict looks bad, fair dice fail far too often. ",
    element("a", { href: "#v1/command/power?model=d6&bias=0.1" }, "How many rolls are enough?"),
  );
}

export function fairPlace({ registry, remember }: Surroundings): Place {
  const command = commandNamed(registry, "fair");
  const form = new Form(
    reworded(command.parameters, {
      file: {
        label: "Rolls",
        typed_name: logName,
        help: "Type or paste the rolls in order, or drop a CSV file here.",
      },
      counts: { help: "Instead of the rolls: how often each face fell, such as 10, 12, 8, 9" },
      model: { help: "What the die should be, such as d20 or 2d6. If empty, it is guessed." },
    }),
    registry.sets,
  );
  const answer = new Answer({
    failed: (fault) => form.mark(fault),
    answered: ({ given }) => remember(given),
    chose(words): void {
      form.set(words);
      test(false);
    },
  });

  function test(tentative: boolean): void {
    const given = form.read();
    form.mark(undefined);
    remember(given);
    if (given.has("file") !== given.has("counts")) answer.ask({ command, given }, tentative);
    else if (given.has("file")) answer.clear("Give the rolls or their counts, but not both.");
    else answer.clear("The verdict appears here when you give some rolls, such as 3 6 2 2 5 1.");
  }

  const controls = box("", planningAdvice(), ...form.takeOut("file", "counts", "model"), form.more);
  afterTyping(controls, () => test(false));
  return {
    element: columns(controls, answer.element),
    open(given: Arguments): void {
      form.write(given);
      test(true);
    },
  };
}
