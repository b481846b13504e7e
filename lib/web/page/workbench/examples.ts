// The examples with which the two workbenches start.

import { box, button, element } from "../dom";
import { hasGoal } from "../editor/language";
import { type Arguments, argumentsOf } from "../question";
import { type Example, resources } from "../resources";

export interface Gallery {
  /** The place opens on the first. */
  short: (Example & { options?: Record<string, string> })[];
  games: Example[];
}

export const rolls: Gallery = {
  short: [
    { title: "Drop the lowest", program: "4d6kh3" },
    { title: "Exploding dice", program: "3d6!" },
    {
      title: "Builds against armour",
      program: `vary ac in 12..20;
def attack(bonus, damage) {
  if d20 + bonus >= ac then damage else 0
}
show "Greatsword": attack(7, 2d6 + 4);
show "Power attack": attack(2, 2d6 + 14);
show "Two swords": attack(7, d6 + 4) + attack(7, d6 + 4)`,
    },
    {
      title: "Tune a pool to 65%",
      program: "vary dice in 2..12;\nvary target in 6..9;\n(dice)d10cs>=(target) >= 3",
      options: { mean: "65%" },
    },
    {
      title: "Miss, glance or hit",
      program: `vary bonus in -2..4;
match 2d6 + bonus { 0..6: "miss", 7..9: "glance", else: "hit" }`,
    },
    {
      title: "From AnyDice",
      program: `loop N over {3..5} {
  output [highest 3 of Nd6] named "best 3 of [N]"
}`,
    },
  ],
  games: resources.examples.filter(({ program }) => !hasGoal(program)),
};

export const decisions: Gallery = {
  short: [
    {
      title: "Pig to 60, alone",
      program: `# Roll as often as you dare, but a 1 loses the turn's total.
score = 0; turns = 0;
while score < 60 {
  turns = turns + 1;
  total = 0;
  while 1 {
    roll = d6;
    if roll == 1 { total = 0; break }
    total = total + roll;
    if score + total >= 60 { break }
    choose move in ["hold", "roll"]
      rule if total >= 10 then "hold" else "roll";
    if move == "hold" { break }
  }
  score = score + total
}
minimize turns`,
    },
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
  ],
  games: resources.examples.filter(({ program }) => hasGoal(program)),
};

export function argumentsOfExample(example: Gallery["short"][number] | undefined): Arguments {
  return argumentsOf({ rolls: example?.program ?? "", ...example?.options });
}

export function gallery({ short, games }: Gallery, run: (example: Arguments) => void): HTMLElement {
  const menu = element("select", { ariaLabel: "Whole games" }, new Option("Whole games…", ""));
  menu.append(...games.map(({ title }) => new Option(title)));
  menu.onchange = (): void => {
    if (menu.value) run(argumentsOfExample(games[menu.selectedIndex - 1]));
  };
  menu.onblur = (): void => {
    menu.value = "";
  };
  const buttons = short.map((each) => button(each.title, () => run(argumentsOfExample(each))));
  return box("gallery", element("h2", {}, "Examples"), ...buttons, menu);
}
