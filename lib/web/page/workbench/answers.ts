// The answers of a workbench: to the whole question, and to the same at the sliders' values.

import { Answer, type AnswerOptions } from "../answers/answer";
import { folds } from "../answers/report";
import type { Values } from "../answers/sweep_table";
import { box, element } from "../dom";
import { hasGoal } from "../editor/language";
import { type Helper, takeHelper } from "../engine/helper";
import { requestOf } from "../engine/job";
import type { Command, Registry, SweptName } from "../engine/protocol";
import { commandNamed } from "../places/place";
import { type Arguments, only, type Question, questionFor } from "../question";
import { settlingFrames } from "./frames";
import { Situation } from "./situation";
import { Sliders } from "./sliders";

/** While a slider moves, an answer gets this long before a later one takes its place. */
const patienceMilliseconds = 400;

let scanner: Helper | undefined;

async function sweptNames(dist: Command, given: Arguments): Promise<SweptName[]> {
  const mayVary = given.get("rolls")?.some(({ word }) => /vary/i.test(word));
  if (!mayVary && !given.has("set")) return [];
  scanner ??= takeHelper();
  const request = requestOf({ command: dist, given: only(given, "rolls", "set") }, 0, true);
  const outcome = await scanner.call({ kind: "names", request });
  return outcome.status === "names" ? outcome.names : [];
}

export function areGames(given: Arguments): boolean {
  return given.get("rolls")?.every(({ word }) => hasGoal(word)) ?? false;
}

export interface Listener {
  failed: NonNullable<AnswerOptions["failed"]>;
  /** The reader has moved a slider, or changed what else a link holds of the view. */
  explored(): void;
  /** The names that have sliders are known. */
  scanned(): void;
}

export class Answers {
  readonly sliders = new Sliders(() => this.slid());
  readonly situation = new Situation(() => this.listener.explored());
  readonly whole = this.answer();
  private readonly held: Answer = this.answer();
  private readonly heading = element("h2", { onclick: () => this.held.reveal() });
  private readonly heldBox = box("held", this.heading, this.held.element);
  readonly element = box("answers", this.whole.element, this.heldBox);
  private given: Arguments = new Map();
  private turn = 0;
  private isSliding = false;
  private hasSlidAgain = false;
  /** The name of the reading of the large chart. */
  reading = "";

  constructor(
    private readonly registry: Registry,
    private readonly listener: Listener,
  ) {}

  /** The command that answers for one choice of values. */
  solverFor(given: Arguments): Command {
    return commandNamed(this.registry, areGames(given) ? "solve" : "dist");
  }

  /** `given` is the whole form, of which the question may take only a part. */
  async ask(question: Question, given: Arguments, tentative: boolean): Promise<void> {
    const turn = ++this.turn;
    const names = await sweptNames(commandNamed(this.registry, "dist"), given);
    if (turn !== this.turn) return;
    this.given = given;
    this.showSliders(names);
    const isSimulation = question.command.name === "simulate";
    const isSweep = this.sliders.names.length > 0;
    const isPlayed = isSimulation && !isSweep && !tentative;
    this.whole.outcomes.reading = this.reading;
    // A target that is left from an earlier program is no reason to refuse this one.
    const isIdleTarget = question.command.name === "tune" && !isSweep;
    const asked = isIdleTarget ? questionFor(this.solverFor(given), given) : question;
    this.whole.ask(
      { ...asked, part: isSweep && !isSimulation ? "sweep" : "all" },
      tentative,
      isPlayed ? settlingFrames(question) : undefined,
    );
    if (isSweep) this.askAtSliders(tentative);
  }

  clear(advice: string): void {
    ++this.turn;
    this.showSliders([]);
    this.whole.clear(advice);
  }

  private showSliders(names: SweptName[]): void {
    this.sliders.show(names);
    this.heldBox.hidden = this.sliders.names.length === 0;
    if (this.heldBox.hidden) this.held.clear();
    this.listener.scanned();
  }

  private answer(): Answer {
    const answer: Answer = new Answer({
      fold: folds.program,
      downloadsLast: true,
      failed: (fault) => answer === this.whole && this.listener.failed(fault),
      switched: (reading) => {
        this.reading = reading;
        this.listener.explored();
      },
      answered: ({ command }, tentative, commonest) => {
        this.situation.follow(answer, commonest);
        if (answer === this.whole) this.tieToSliders(command, tentative);
        answer.mark(this.sliders.values);
      },
    });
    return answer;
  }

  /** A ranking moves the sliders to its first row, unless a link has said where they stand. */
  private tieToSliders(command: Command, tentative: boolean): void {
    const table = this.whole.report.sweepTable();
    const { names, entries } = this.sliders;
    if (!table || names.length === 0) return;
    const moveTo = (values: Values): void => {
      this.sliders.moveTo(values);
      this.slid();
    };
    table.onPick(names, moveTo);
    if (command.name !== "tune" || (tentative && entries.length > 0)) return;
    this.sliders.moveTo(table.first(names));
    this.listener.explored();
    this.askAtSliders(tentative);
  }

  private markSliders(): void {
    for (const answer of [this.whole, this.held]) {
      if (answer.element.dataset.state === "answered") answer.mark(this.sliders.values);
    }
  }

  private askAtSliders(tentative: boolean): Promise<void> {
    const values = [...this.sliders.values].map(([name, value]) => `${name} = ${value}`);
    this.heading.textContent = values.length > 0 ? `With ${values.join(", ")}` : "With all values";
    const given = new Map(this.given).set("set", this.sliders.held(this.given.get("set") ?? []));
    if (given.get("set")?.length === 0) given.delete("set");
    // The roll that is aimed at is drawn beside the others.
    const like = given.get("like") ?? [];
    given.set("rolls", [...(given.get("rolls") ?? []), ...like]);
    this.held.outcomes.reading = this.reading;
    return this.held.ask(
      { ...questionFor(this.solverFor(given), given), part: "results" },
      tentative,
    );
  }

  private async slid(): Promise<void> {
    this.markSliders();
    this.listener.explored();
    this.hasSlidAgain = true;
    if (this.isSliding) return;
    this.isSliding = true;
    while (this.hasSlidAgain && !this.heldBox.hidden) {
      this.hasSlidAgain = false;
      const patience = new Promise((resolve) => setTimeout(resolve, patienceMilliseconds));
      await Promise.race([this.askAtSliders(false), patience]);
    }
    this.isSliding = false;
  }
}
