// Any command, in a form that is made from the registry.

import { Answer } from "../answers/answer";
import { exampleOf } from "../command_line";
import { element } from "../dom";
import type { Command, Registry } from "../engine/protocol";
import { Form } from "../forms/form";
import { fragmentOf } from "../link";
import type { Arguments } from "../question";
import { columns, type Place, type Surroundings } from "./place";

export function placeNameOf(command: Command): string {
  return `command/${command.name.replaceAll(" ", "-")}`;
}

function linkTo(command: Command): HTMLElement {
  const href = fragmentOf({ place: placeNameOf(command), given: new Map() });
  return element("a", { href }, command.name);
}

/** Every command, under its topic. */
export function commandList(registry: Registry): Place {
  const topics = [...new Set(registry.commands.map(({ topic }) => topic))];
  const sections = topics.map((topic) => {
    const items = registry.commands
      .filter((command) => command.topic === topic)
      .map((command) => element("li", {}, linkTo(command), ` ${command.summary}`));
    return element("section", {}, element("h2", {}, topic), element("ul", {}, ...items));
  });
  return { element: element("div", { className: "commands" }, ...sections), open(): void {} };
}

export function commandPlace(command: Command, { registry, remember }: Surroundings): Place {
  const form = new Form(command.parameters, registry.sets);
  const example = exampleOf(command);
  const answer = new Answer({
    failed: (fault) => form.mark(fault),
    answered: ({ given }) => remember(given),
    chose(words): void {
      form.set(words);
      run(false);
    },
  });

  function run(tentative: boolean): void {
    const given = form.read();
    form.mark(undefined);
    remember(given);
    answer.ask({ command, given }, tentative);
  }

  // In plain view are those that this command has and most others do not.
  const isCommon = (name: string): boolean =>
    registry.commands.filter(({ parameters }) => parameters.some((each) => each.name === name))
      .length >
    registry.commands.length / 4;
  const own = command.parameters.filter(
    ({ name, positional }) => positional || example.has(name) || !isCommon(name),
  );
  const controls = element(
    "form",
    {},
    element("h2", {}, command.name),
    element("p", {}, `${command.summary}.`),
    ...form.takeOut(...own.map(({ name }) => name)),
    element("button", { className: "primary" }, "Run"),
    form.more,
  );
  controls.oninput = (): void => answer.outdate();
  controls.onsubmit = (event): void => {
    event.preventDefault();
    run(false);
    answer.reveal();
  };

  return {
    element: columns(controls, answer.element),
    open(given: Arguments): void {
      form.write(given.size > 0 ? given : example);
      if (given.size > 0) run(true);
      else answer.clear("The answer appears here when you press Run.");
    },
  };
}
