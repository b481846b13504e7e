// Roll, and Best play: a program, its sliders, and its answer as one types.

import { box, button, element } from "../dom";
import { kybos, languageOf } from "../editor/language";
import { ProgramEditor } from "../editor/program_editor";
import type { Fault, Registry } from "../engine/protocol";
import { Form } from "../forms/form";
import { keepForBack } from "../link";
import {
  afterTyping,
  commandNamed,
  type Place,
  reworded,
  type Surroundings,
} from "../places/place";
import { type Arguments, argumentsOf, only, questionFor, randomSeed, without } from "../question";
import { Answers, areGames } from "./answers";
import { draftFor, saveDraft } from "./draft";
import { argumentsOfExample, type Gallery, gallery } from "./examples";
import { reference } from "./reference";
import { splitter } from "./splitter";

const usualTrials = "1000000";
const firstValues = "1..10";
/** What a link holds besides the form. */
const ofView = ["at", "slider", "chart"];

function formOf(registry: Registry): Form {
  const commands = ["tune", "solve", "simulate", "dist"].map((name) =>
    commandNamed(registry, name),
  );
  const declared = commands.flatMap((command) => command.parameters);
  const parameters = new Map(declared.map((each) => [each.name, each]));
  for (const name of ["precision", "at"]) parameters.delete(name);
  return new Form(
    reworded([...parameters.values()], {
      rolls: { help: "Dice such as 3d6+2, a game or an AnyDice program" },
      set: { default: "name=1..10", help: "Gives a name a slider. With a step: hp=50..200:25" },
      mean: { help: "Such as 12.5, or a chance: 65%" },
      like: { help: "Or a roll to match, such as 2d10" },
      trials: { default: usualTrials, help: "How many times to roll" },
      seed: { default: "random", help: "Repeats a run" },
    }),
    registry.sets,
  );
}

/** The name that an error is about, if it could be meant as a setting. */
function unknownNameIn({ message }: Fault): string | undefined {
  const unknown = /the (?:name|variable) '([\p{L}\p{M}\w]+)' (?:is unknown|has no value here)\. /u;
  const advice = /Give it a roll|Did you mean|Set it first/;
  return advice.test(message) ? unknown.exec(message)?.[1] : undefined;
}

export class Workbench implements Place {
  readonly element = box("workbench");
  private readonly form: Form;
  private readonly answers: Answers;
  private readonly offer = box("offer");
  private readonly tuning = element(
    "details",
    { className: "tuning", open: matchMedia("(min-width: 56rem)").matches },
    element("summary", {}, "Tune to a target"),
  );
  private readonly decisions = box("decisions");
  /** The last question, and what the address holds. */
  private asked: Arguments = new Map();
  private address: Arguments = new Map();
  private isSimulation = false;
  /** Whether the form holds the user's own work, and not a link or an example. */
  private isOwn = false;
  private hasBeenUsed = false;
  private addressTimer: number | undefined;
  private callOffTyping: () => void = () => {};

  constructor(
    private readonly name: string,
    private readonly examples: Gallery,
    private readonly surroundings: Surroundings,
  ) {
    this.form = formOf(surroundings.registry);
    this.answers = new Answers(surroundings.registry, {
      failed: (fault) => this.mark(fault),
      scanned: () => this.showFieldsThatApply(),
      // Browsers limit how often the address may change.
      explored: () => {
        clearTimeout(this.addressTimer);
        this.addressTimer = setTimeout(() => this.remember(), 150);
      },
    });
    const run = (example: Arguments): void => this.runExample(example);
    const panes = box("panes");
    const question = box("question", this.controls(reference(run)));
    panes.append(question, splitter(panes), this.answers.element);
    this.element.append(panes, gallery(examples, run));
  }

  open(asked: Arguments): void {
    // A later page may have stored settings that this one lacks.
    const stored = draftFor(this.name, asked);
    const draft = stored && only(stored, ...this.form.names, ...ofView);
    const given = draft ?? (asked.size > 0 ? asked : argumentsOfExample(this.examples.short[0]));
    this.take(given, draft !== undefined || asked.size > 0);
    this.isOwn = draft !== undefined;
    this.element.classList.toggle("shared", !draft && asked.size > 0 && !this.hasBeenUsed);
  }

  private controls(manual: HTMLElement): HTMLElement {
    const { form } = this;
    this.tuning.append(box("pair", ...form.takeOut("mean", "like")));
    this.decisions.append(...form.takeOut("play"));
    const editors = box("editors", ...form.takeOut("rolls"), this.offer);
    const rollButton = element("button", { className: "primary" }, "Roll");
    const rolling = box("rolling", rollButton, ...form.takeOut("trials", "seed"));
    const toEditor = button("↓ The program", () => editors.scrollIntoView(), "quiet to-editor");
    const rest = box("settings", this.decisions, ...form.takeOut("set"), rolling, form.more);
    const { sliders } = this.answers;
    const controls = element(
      "form",
      {},
      toEditor,
      editors,
      sliders.element,
      this.tuning,
      manual,
      rest,
    );

    rolling.oninput = (event): void => {
      event.stopPropagation();
      if (this.isSimulation) this.answers.whole.outdate();
    };
    this.callOffTyping = afterTyping(controls, () => this.solve(false));
    editors.oninput = (): void => {
      this.isOwn = true;
    };
    controls.oninput = (): void => {
      this.hasBeenUsed = true;
      if (this.isSimulation) this.answers.whole.outdate();
      if (!this.isOwn) return;
      saveDraft(this.name, this.withView(without(form.read(), "seed")), this.address);
    };
    // Elsewhere than beside its button, Enter is no wish to roll.
    controls.onkeydown = (event): void => {
      const { key, target } = event;
      if (key === "Enter" && target instanceof HTMLInputElement && !rolling.contains(target)) {
        event.preventDefault();
      }
    };
    controls.onsubmit = (event): void => {
      event.preventDefault();
      this.callOffTyping();
      this.roll(false);
      this.answers.whole.reveal();
    };
    return controls;
  }

  /** A seed stays out of the form, so that the next press of Roll is a new roll. */
  private take(given: Arguments, tentative: boolean): void {
    const word = (name: string): string | undefined => given.get(name)?.[0]?.word;
    this.form.write(without(given, "seed", ...ofView));
    this.callOffTyping();
    this.isOwn = false;
    this.answers.sliders.entries = given.get("slider") ?? [];
    this.answers.situation.own = word("at");
    this.answers.reading = word("chart") ?? "";
    if (given.has("seed")) this.roll(tentative, word("seed"));
    else this.solve(tentative);
  }

  private runExample(example: Arguments): void {
    keepForBack();
    this.hasBeenUsed = true;
    const seed = only(this.form.read(), "seed");
    this.take(new Map([...only(this.form.read(), "trials"), ...example]), false);
    for (const { word } of seed.get("seed") ?? []) this.form.set({ seed: word });
    const { top } = this.answers.element.getBoundingClientRect();
    if (top < 0) this.element.scrollIntoView();
  }

  private solve(tentative: boolean): void {
    const given = this.form.read();
    const isTuning = given.has("mean") || given.has("like");
    const { registry } = this.surroundings;
    this.isSimulation = false;
    const command = isTuning ? commandNamed(registry, "tune") : this.answers.solverFor(given);
    this.ask(command.name, given, tentative);
  }

  private roll(tentative: boolean, seed: string | number = randomSeed()): void {
    const given = new Map([...argumentsOf({ trials: usualTrials, seed }), ...this.form.read()]);
    this.isSimulation = given.has("rolls");
    if (this.isSimulation) this.ask("simulate", given, tentative);
    else this.solve(tentative);
  }

  private ask(command: string, given: Arguments, tentative: boolean): void {
    const question = questionFor(commandNamed(this.surroundings.registry, command), given);
    this.asked = new Map([...question.given, ...only(given, "mean", "like")]);
    this.mark(undefined);
    this.remember();
    if (given.has("rolls")) this.answers.ask(question, given, tentative);
    else this.answers.clear("Type some dice, such as 2d6, or pick an example.");
  }

  private withView(given: Arguments): Arguments {
    const { sliders, situation, reading } = this.answers;
    const view: Arguments = argumentsOf({
      at: (areGames(given) && situation.own) || "",
      chart: reading === "exactly" ? "" : reading,
    }).set("slider", sliders.entries);
    return new Map([...given, ...[...view].filter(([, entries]) => entries[0]?.word)]);
  }

  private remember(): void {
    this.address = this.withView(this.asked);
    this.surroundings.remember(this.address);
    if (this.isOwn) saveDraft(this.name, this.address, this.address);
  }

  private showFieldsThatApply(): void {
    const { asked, answers } = this;
    const isSweep = answers.sliders.names.length > 0;
    const isTuning = asked.has("mean") || asked.has("like");
    this.tuning.hidden = !isSweep;
    this.tuning.open ||= isTuning;
    this.decisions.hidden = !areGames(asked) && !asked.has("play");
    if (isSweep) this.remember();
  }

  private mark(fault: Fault | undefined): void {
    this.form.mark(fault);
    const name = fault?.parameter === "rolls" ? unknownNameIn(fault) : undefined;
    const editor = fault && this.form.inputAt(fault);
    this.offer.replaceChildren();
    if (!name || !(editor instanceof ProgramEditor)) return;
    const accept = (): void => {
      if (languageOf(editor.entry?.word ?? "") === kybos) {
        editor.prepend(`vary ${name} in ${firstValues};`, firstValues);
      } else {
        this.form.append("set", `${name}=${firstValues}`);
      }
    };
    this.offer.append(button(`Make ${name} a slider`, accept, "primary"));
  }
}
