// Answers a question, on as many workers as it can use.

import { filesOf, type Question, randomSeed } from "../question";
import { type Helper, type Outcome, takeHelper } from "./helper";
import type { Request } from "./protocol";

/** The seconds of rolling that are not worth sharing. */
const patience = 0.25;

/** A helper, with the seed that it uses if the question has none. */
interface Member {
  helper: Helper;
  seed: number;
  fraction: number;
}

/** Waits for them all, unless one is decisive, which is then given alone. */
function settle<T>(promises: Promise<T>[], isDecisive: (value: T) => boolean): Promise<T[]> {
  return new Promise((resolve) => {
    for (const promise of promises) promise.then((value) => isDecisive(value) && resolve([value]));
    Promise.all(promises).then(resolve);
  });
}

export function requestOf(question: Question, seed: number, tentative: boolean): Request {
  const { command, given, part = "all" } = question;
  const words = [...given].map(([name, entries]) => [name, entries.map(({ word }) => word)]);
  return {
    command: command.name,
    arguments: Object.fromEntries(words),
    part,
    spare_seed: seed,
    tentative,
    ledgers: [],
  };
}

export class Job {
  private crew: Member[] = [];
  /** Holds the report in the end. */
  private leader: Member;

  constructor(
    private readonly tentative: boolean,
    private readonly onProgress?: (fraction: number, detail: string) => void,
  ) {
    this.leader = this.recruit(randomSeed());
  }

  /** The seed of an answer that drew one. */
  get seed(): number {
    return this.leader.seed;
  }

  /** Its report replaces that of any earlier run. */
  async run(question: Question): Promise<Outcome> {
    const races = question.command.races && !question.given.has("seed");
    const outcome = await (races ? this.race(question) : this.lead(question));
    for (const member of this.crew) if (member !== this.leader) member.helper.stop();
    this.crew = [this.leader];
    return outcome;
  }

  /** A file of the report's folder. */
  open(name: string): Promise<Outcome> {
    return this.leader.helper.call({ kind: "open", name });
  }

  /** The options of the report's game. */
  askAt(situation: string): Promise<Outcome> {
    return this.leader.helper.call({ kind: "at", situation });
  }

  stop(): void {
    for (const member of this.crew) member.helper.stop();
  }

  private crewSizeFor({ given }: Question): number {
    const threads = Number(given.get("threads")?.[0]?.word);
    const cores = navigator.hardwareConcurrency || 1;
    return this.tentative ? 1 : threads >= 1 ? Math.min(threads, cores) : cores;
  }

  private recruit(seed: number): Member {
    const member = { helper: takeHelper(), seed, fraction: 0 };
    member.helper.onProgress = ({ fraction, detail }): void => {
      member.fraction = fraction;
      const sum = this.crew.reduce((total, each) => total + each.fraction, 0);
      this.onProgress?.(sum / this.crew.length, detail);
    };
    this.crew.push(member);
    return member;
  }

  private ask(member: Member, question: Question, role: Partial<Request> = {}): Promise<Outcome> {
    const request = { ...requestOf(question, member.seed, this.tentative), ...role };
    return member.helper.call({ kind: "run", request, files: filesOf(question.given) });
  }

  /** Shares the simulations in rounds, as session/crew.hpp explains. */
  private async lead(question: Question): Promise<Outcome> {
    const size = this.crewSizeFor(question);
    if (size === 1) return this.ask(this.leader, question);
    const ledgers: string[] = [];
    for (;;) {
      const outcome = await this.ask(this.leader, question, { ledgers, patience });
      if (outcome.status !== "ledger") return outcome;
      ledgers.push(outcome.ledger);

      while (this.crew.length < size) this.recruit(this.leader.seed);
      const shares = this.crew.map((member, index) =>
        this.ask(member, question, { ledgers, share: { index, count: this.crew.length } }),
      );
      for (const share of await settle(shares, ({ status }) => status !== "ledger")) {
        if (share.status !== "ledger") {
          this.stop();
          return share;
        }
        ledgers.push(share.ledger);
      }
    }
  }

  /** Each searches with its own seed. The first to succeed wins, or else the nearest. */
  private async race(question: Question): Promise<Outcome> {
    const size = this.crewSizeFor(question);
    while (this.crew.length < size) this.recruit(randomSeed());
    const attempts = this.crew.map(async (member) => {
      const outcome = await this.ask(member, question);
      return { member, outcome, shortfall: outcome.status === "answer" ? outcome.shortfall : 0 };
    });
    const finished = await settle(attempts, ({ shortfall }) => shortfall === 0);
    const best = finished.reduce((one, other) => (other.shortfall < one.shortfall ? other : one));
    this.leader = best.member;
    return best.outcome;
  }
}
