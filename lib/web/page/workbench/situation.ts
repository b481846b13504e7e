// Ranks the options of a solved game in a situation that the reader enters.

import { type Answer, sentence } from "../answers/answer";
import { Report } from "../answers/report";
import { box, element, hint, newId } from "../dom";
import { Editor } from "../forms/editor";
import { afterTyping } from "../places/place";

export class Situation {
  private readonly editor = new Editor();
  private readonly input = Object.assign(this.editor.control, { id: newId() });
  private readonly status = element("div", { role: "status" });
  private readonly options = new Report(async () => undefined, {
    fold: { selector: "section > ul", summary: "What the figures mean" },
  });
  readonly element = box(
    "situation",
    element("h2", {}, "What should I do here?"),
    element("label", { htmlFor: this.input.id }, "Situation"),
    this.editor.element,
    hint("Change the values, and the options are ranked as you type."),
    this.status,
    this.options.element,
  );
  private answer: Answer | undefined;
  private commonest = "";
  /** What the reader has entered. Without that, it is the situation that a game meets most. */
  own: string | undefined;

  constructor(changed: () => void) {
    afterTyping(this.input, () => {
      this.own = this.editor.text.trim() || undefined;
      changed();
      this.rank();
    });
  }

  /** Moves into an answer, if that is of a game with a decision. */
  follow(answer: Answer, commonest: string | undefined): void {
    answer.report.fill("situation", commonest === undefined ? [] : [this.element]);
    if (commonest === undefined) return;
    this.answer = answer;
    this.commonest = commonest;
    this.input.placeholder = commonest;
    this.editor.text = this.own ?? commonest;
    this.rank();
  }

  private async rank(): Promise<void> {
    const outcome = await this.answer?.askAt(this.own ?? this.commonest);
    if (!outcome || outcome.status === "stopped") return;
    this.input.ariaInvalid = String(outcome.status === "failure");
    this.status.replaceChildren(
      outcome.status === "failure" ? box("failure", sentence(outcome.message)) : "",
    );
    if (outcome.status === "file") this.options.show(outcome.content);
    else this.options.clear();
  }
}
