// A slider for each name that a question sweeps.

import type { Values } from "../answers/sweep_table";
import { box, element, newId } from "../dom";
import type { SweptName } from "../engine/protocol";
import type { Entry } from "../question";

/** Stands for a value where the reader wants all of a name's values at once. */
const all = "all";

function nameIn({ word }: Entry): string {
  return word.replace(/=.*/s, "").trim().toLowerCase();
}

/** Several texts may have one name, in any letter case. One value needs no slider. */
function merged(names: SweptName[]): SweptName[] {
  const byName = new Map<string, SweptName>();
  for (const { name, values } of names) {
    const known = byName.get(name.toLowerCase()) ?? { name, values: [] };
    byName.set(name.toLowerCase(), {
      ...known,
      values: [...new Set([...known.values, ...values])],
    });
  }
  return [...byName.values()].filter(({ values }) => values.length > 1);
}

export class Sliders {
  readonly element = box("sliders");
  private swept: SweptName[] = [];
  /** What the reader has chosen. A name keeps that while it is gone from the text. */
  private chosen: Values = new Map();
  private updates: (() => void)[] = [];

  constructor(private readonly moved: () => void) {
    // The form around them is to hear only of changes to the question.
    this.element.oninput = (event): void => event.stopPropagation();
  }

  get names(): string[] {
    return this.swept.map(({ name }) => name);
  }

  /** Of the names that are held to one value. */
  get values(): Values {
    const pairs = this.swept.map((each) => [each.name, this.valueOf(each)] as const);
    return new Map(pairs.filter(([, value]) => value !== all));
  }

  /** The choices, as a link holds them. */
  get entries(): Entry[] {
    const chosen = [...this.chosen].filter(([name]) => this.names.includes(name));
    return chosen.map(([name, value]) => ({ word: `${name}=${value}` }));
  }

  set entries(entries: Entry[]) {
    const pairs = entries.map(({ word }) => word.split("="));
    this.chosen = new Map(pairs.map(([name = "", value = ""]) => [name, value]));
    this.moveTo(new Map());
  }

  /** The arguments of `set`, with the names held to their values. */
  held(set: Entry[]): Entry[] {
    const held = [...this.values].map(([name, value]) => ({ word: `${name}=${value}` }));
    return [...set.filter((entry) => !held.map(nameIn).includes(nameIn(entry))), ...held];
  }

  show(names: SweptName[]): void {
    const swept = merged(names);
    if (JSON.stringify(swept) === JSON.stringify(this.swept)) return;
    this.swept = swept;
    this.updates = [];
    this.element.replaceChildren(...swept.map((each) => this.sliderFor(each)));
    this.moveTo(new Map());
  }

  moveTo(values: Values): void {
    for (const [name, value] of values) this.chosen.set(name, value);
    for (const update of this.updates) update();
  }

  private valueOf({ name, values }: SweptName): string {
    const chosen = this.chosen.get(name) ?? "";
    if (chosen === all || values.includes(chosen)) return chosen;
    return values[(values.length - 1) >> 1] ?? "";
  }

  private sliderFor(swept: SweptName): HTMLElement {
    const { name, values } = swept;
    const range = element("input", { type: "range", id: newId(), max: String(values.length - 1) });
    const shown = element("span", { className: "value", ariaHidden: "true" });
    const together = element("input", { type: "checkbox", ariaLabel: `All values of ${name}` });
    this.updates.push(() => {
      const value = this.valueOf(swept);
      together.checked = value === all;
      if (value !== all) range.value = String(values.indexOf(value));
      range.ariaValueText = value;
      shown.textContent = value;
    });
    const choose = (isAll: boolean): void => {
      this.moveTo(new Map([[name, isAll ? all : (values[range.valueAsNumber] ?? "")]]));
      this.moved();
    };
    range.oninput = (): void => choose(false);
    together.oninput = (): void => choose(together.checked);
    const label = element("label", { htmlFor: range.id }, name);
    return box(
      "slider",
      label,
      shown,
      range,
      element("label", { className: "all" }, together, "all"),
    );
  }
}
