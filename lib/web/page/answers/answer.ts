// The place for one question's answer: its progress, its error or its report, and its command line.

import { Chart } from "../chart/chart";
import { commandLineOf } from "../command_line";
import { box, button, copyButton, download, element, hint } from "../dom";
import type { Outcome } from "../engine/helper";
import { Job } from "../engine/job";
import type { Bytes, Curves, Fault, Offer } from "../engine/protocol";
import { filesOf, type Question, withWords } from "../question";
import { type Fold, Report } from "./report";
import type { Values } from "./sweep_table";

/** The time that a question gets when nobody has asked for it, as when a link is opened. */
const tentativeMilliseconds = 2000;

export interface AnswerOptions {
  fold?: Fold;
  /** The downloads stand with the command line, and not under the title. */
  downloadsLast?: boolean;
  /** The question has the seed that was drawn, if one was. A solved game has a situation. */
  answered?(question: Question, tentative: boolean, situation: string | undefined): void;
  failed?(fault: Fault | undefined): void;
  /** The reader has switched the large chart to this reading. */
  switched?(reading: string): void;
  /** The user has taken one of the answers that an error offers. */
  chose?(words: Record<string, string>): void;
}

type State = "empty" | "working" | "answered" | "paused" | "failed";

/** The library's messages are made to follow the program's name. */
export function sentence(message: string): string {
  return message.replace(
    /^[a-z]+\b(?![.\w-])/,
    (word) => word.charAt(0).toUpperCase() + word.slice(1),
  );
}

export class Answer {
  private readonly status = element("div", { className: "status", role: "status" });
  private readonly bar = element("progress", { ariaLabel: "Progress" });
  private readonly detail = element("span", { ariaHidden: "true" });
  readonly report: Report;
  readonly outcomes: Chart = new Chart(() => this.options.switched?.(this.outcomes.reading));
  private readonly sweeps: Chart[] = [];
  private readonly downloads = box("");
  private readonly footer = box("command-line");
  /** It is folded only under the table of a sweep, where more is to follow. */
  private readonly ending = element(
    "details",
    { className: "ending" },
    element("summary", {}, "Downloads, and the command line"),
    this.downloads,
    this.footer,
  );
  private readonly body = box("body", this.ending);
  readonly element = element("section", { className: "answer" }, this.status, this.body);
  private job: Job | undefined;
  private question: Question | undefined;
  private isOutdated = false;

  constructor(private readonly options: AnswerOptions = {}) {
    const downloads = options.downloadsLast ? this.downloads : undefined;
    this.report = new Report((name) => this.open(name), { fold: options.fold, downloads });
    this.body.prepend(this.report.element);
  }

  /** `frames` are charts to be played before the report's first. */
  async ask(question: Question, tentative: boolean, frames?: Promise<Element[]>): Promise<void> {
    this.job?.stop();
    const job = new Job(tentative, (fraction, detail) => {
      this.bar.value = fraction;
      this.detail.textContent = detail;
    });
    this.job = job;
    this.question = question;
    this.isOutdated = false;
    this.showWork();
    const leash = tentative ? setTimeout(() => job.stop(), tentativeMilliseconds) : undefined;
    const outcome = await job.run(question);
    clearTimeout(leash);
    const charts = (await frames) ?? [];
    if (this.job !== job) return;

    if (outcome.status === "answer") {
      const given = withWords(question.given, outcome.drew_seed ? { seed: job.seed } : {});
      this.question = { ...question, given };
      this.report.show(outcome.content);
      this.showCharts(outcome.curves);
      this.showCommandLine(this.question);
      this.options.answered?.(this.question, tentative, outcome.situation);
      this.report.play(charts);
      this.enter("answered", element("span", { className: "unseen" }, "Answered."));
    } else if (tentative && (outcome.status !== "failure" || outcome.past_limit)) {
      job.stop();
      this.pause("This is a longer job, so it waits for you.");
    } else {
      job.stop();
      this.showTrouble(outcome, "failed");
    }
  }

  /** Stops any work, and shows only the advice. */
  clear(advice = ""): void {
    this.job?.stop();
    this.job = undefined;
    this.report.clear();
    this.downloads.replaceChildren();
    this.footer.replaceChildren();
    this.enter("empty", advice);
  }

  /** The options of its game, in one situation. */
  async askAt(situation: string): Promise<Outcome | undefined> {
    const job = this.job;
    const outcome = await job?.askAt(situation);
    return this.job === job ? outcome : undefined;
  }

  /** Marks these values in the table and the charts of its sweep. */
  mark(values: Values): void {
    this.report.sweepTable()?.mark(values);
    for (const chart of this.sweeps) chart.mark(values);
  }

  /** Scrolls to its start, unless that is well in view. */
  reveal(): void {
    const { top } = this.element.getBoundingClientRect();
    if (top < 0 || top > innerHeight / 2) this.element.scrollIntoView();
  }

  /** The form has changed since the question was asked. That is said once the work has ended. */
  outdate(): void {
    this.isOutdated = true;
    const { state } = this.element.dataset;
    if (state !== "answered" && state !== "paused") return;
    this.status.replaceChildren(box("paused", "The form has changed since this was asked."));
  }

  /** A report that is not the answer to the question as it stands is dimmed, and out of reach. */
  private enter(state: State, ...status: (Node | string)[]): void {
    const hadFocus = this.status.contains(document.activeElement);
    this.element.dataset.state = state;
    this.body.inert = state !== "answered";
    this.status.replaceChildren(...status);
    if (this.isOutdated) this.outdate();
    if (hadFocus) this.status.querySelector("button")?.focus();
  }

  private showCharts(all: Curves[]): void {
    for (const [slot, charts] of [
      ["sweep", this.sweeps],
      ["outcomes", [this.outcomes]],
    ] as const) {
      const own = all.filter(({ is_sweep }) => is_sweep === (slot === "sweep"));
      while (slot === "sweep" && this.sweeps.length < own.length) this.sweeps.push(new Chart());
      const used = charts.slice(0, own.length);
      this.report.fill(
        slot,
        used.map((chart) => chart.element),
      );
      for (const [i, curves] of own.entries()) used[i]?.show(curves);
    }
  }

  private showWork(): void {
    this.bar.removeAttribute("value");
    this.detail.textContent = "";
    const cancel = button("Cancel", () => this.job?.stop());
    this.enter("working", box("working", cancel, this.bar, this.detail));
  }

  private pause(reason: string): void {
    const resume = (): void => void (this.question && this.ask(this.question, false));
    this.enter("paused", box("paused", reason, button("Work it out", resume, "primary")));
  }

  private showTrouble(outcome: Outcome, state: State): void {
    if (outcome.status !== "failure") {
      this.pause("Cancelled.");
      return;
    }
    // After its first line, a message may quote the input and point into it.
    const [message = "", ...excerpt] = outcome.message.split("\n");
    const quotation = excerpt.length > 0 ? element("pre", {}, excerpt.join("\n")) : "";
    const offers = (outcome.offers ?? []).map((offer) => this.buttonFor(offer));
    this.enter(state, box("failure", sentence(message), ...offers, quotation));
    this.options.failed?.(outcome.place && { ...outcome.place, message });
  }

  private buttonFor({ label, outcome, words }: Offer): HTMLElement {
    const made = button("", () => this.options.chose?.(words), "offer");
    made.append(element("strong", {}, label.replace(/” “/g, ", ").slice(1, -1)), outcome);
    return made;
  }

  private showCommandLine(question: Question): void {
    const line = commandLineOf(question);
    this.ending.classList.toggle("folds", question.part === "sweep");
    this.ending.open = question.part !== "sweep";
    const caveat = question.command.races ? ", though a search may find other dice" : "";
    const files = [...filesOf(question.given)].map(([name, content]) =>
      button(`Download ${name}`, () => download(name, content)),
    );
    this.footer.replaceChildren(
      hint(`The same with the kybos program${caveat}:`),
      element("pre", { tabIndex: 0 }, line),
      box(
        "row",
        copyButton("Copy the command", () => line),
        ...files,
      ),
    );
  }

  private async open(name: string): Promise<Bytes | undefined> {
    const job = this.job;
    const slow = setTimeout(() => this.job === job && this.showWork(), 300);
    const outcome = await job?.open(name);
    clearTimeout(slow);
    if (!outcome || this.job !== job) return undefined;
    if (outcome.status !== "file") {
      this.showTrouble(outcome, "answered");
      return undefined;
    }
    this.enter("answered");
    return outcome.content;
  }
}
