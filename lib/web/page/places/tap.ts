// Is my die fair? This is for rolls that are tapped in as they fall.

import { Answer } from "../answers/answer";
import { decode, encode } from "../bytes";
import { box, button, download, element, hint, newId } from "../dom";
import { type Arguments, argumentsOf, only } from "../question";
import { isAllSaved } from "../storage";
import { logName, planningAdvice } from "./fair";
import { columns, commandNamed, type Place, type Surroundings } from "./place";
import { loadLog, loadSides, saveLog, saveSides, type TapLog } from "./tap_log";

function textOf({ rolls }: TapLog): string {
  return rolls.map((roll) => `${roll}\n`).join("");
}

function wholeNumberField(
  label: string,
  min: number,
  max: number,
): [HTMLElement, HTMLInputElement] {
  const limits = { min: String(min), max: String(max), required: true };
  const input = element("input", { type: "number", id: newId(), ...limits });
  return [box("field", element("label", { htmlFor: input.id }, label), input), input];
}

export function tapPlace({ registry, remember }: Surroundings): Place {
  const [sidesField, sidesInput] = wholeNumberField("Sides", 2, 100);
  const [plannedField, plannedInput] = wholeNumberField("Rolls planned", 1, 100_000);
  const pad = element("div", { className: "pad", role: "group", ariaLabel: "The face that fell" });
  const tally = element("p", { className: "tally", role: "status" });
  const storage = hint();
  const caveat = element("p", { className: "advice" });
  const answer = new Answer({ answered: ({ given }) => remember(given) });
  let sides = loadSides();

  function test(seed: Arguments = new Map()): void {
    const log = loadLog(sides);
    const given = new Map([...argumentsOf({ model: `d${sides}`, layout: "list" }), ...seed]);
    given.set("file", [{ word: logName, file: encode(textOf(log)) }]);
    caveat.hidden = log.rolls.length === log.planned;
    caveat.textContent =
      `You planned ${log.planned} rolls and have ${log.rolls.length}. ` +
      "If the rolls so far decided when you stopped, the verdict cannot be trusted.";
    answer.ask({ command: commandNamed(registry, "fair"), given }, false);
  }

  function show(): void {
    const { planned, rolls } = loadLog(sides);
    const latest = rolls.length > 0 ? ` Latest: ${rolls.slice(-8).join(" ")}` : "";
    tally.textContent = `${rolls.length} of ${planned} rolls.${latest}`;
    plannedInput.value = String(planned);
    storage.textContent = isAllSaved()
      ? "This browser keeps the rolls, even if you close the page."
      : "This browser will not keep the rolls. Download them before you leave.";
    for (const each of actions) each.disabled = rolls.length === 0;
    caveat.hidden = true;
    remember(new Map());
    if (rolls.length >= planned) test();
    else answer.clear(`The verdict appears here after ${planned} rolls.`);
  }

  /** It is read afresh each time, since another tab may have changed it. */
  function change(edit: (log: TapLog) => unknown): void {
    const log = loadLog(sides);
    edit(log);
    saveLog(sides, log);
    show();
  }

  function showDie(): void {
    const faces = Array.from({ length: sides }, (_, i) => i + 1);
    const tap = (face: number): void => change(({ rolls }) => rolls.push(face));
    pad.replaceChildren(...faces.map((face) => button(String(face), () => tap(face))));
    pad.onkeydown = ({ key, repeat, ctrlKey, altKey, metaKey }): void => {
      const isPlain = !(repeat || ctrlKey || altKey || metaKey);
      if (isPlain && sides < 10 && faces.includes(Number(key))) tap(Number(key));
    };
    sidesInput.value = String(sides);
    show();
  }

  const actions = [
    button("Undo", () => change(({ rolls }) => rolls.pop())),
    button("Test them now", () => test()),
    button("Download the rolls", () => download(logName, encode(textOf(loadLog(sides))))),
    button("Start again", () => {
      if (confirm("Forget these rolls?")) change(({ rolls }) => rolls.splice(0));
    }),
  ];
  sidesInput.onchange = (): void => void sidesInput.reportValidity();
  sidesInput.oninput = (): void => {
    if (!sidesInput.checkValidity()) return;
    sides = sidesInput.valueAsNumber;
    saveSides(sides);
    showDie();
  };
  plannedInput.onchange = (): void => {
    if (!plannedInput.reportValidity()) return;
    change((log) => Object.assign(log, { planned: plannedInput.valueAsNumber }));
  };
  addEventListener("storage", show);

  const settings = box("pair", sidesField, plannedField);
  const controls = box("", planningAdvice(), settings, pad, tally, box("row", ...actions), storage);
  return {
    element: columns(controls, caveat, answer.element),
    open(given: Arguments): void {
      showDie();
      if (given.has("file")) test(only(given, "seed"));
    },
    /** Someone else's rolls are shown as a log, so that they do not replace the user's. */
    redirect(given: Arguments): string | undefined {
      const linked = given.get("file")?.[0]?.file;
      const isOwn =
        !linked ||
        (decode(linked) === textOf(loadLog(sides)) &&
          given.get("model")?.[0]?.word === `d${sides}`);
      return isOwn ? undefined : "fair";
    },
  };
}
