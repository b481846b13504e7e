// The manual's pages on the language, with examples that run. language_reference.py makes them.

import { box, button, element } from "../dom";
import { takeHelper } from "../engine/helper";
import { linkOf } from "../link";
import { type Arguments, argumentsOf } from "../question";
import { resources } from "../resources";

type Runner = (example: Arguments) => void;

/** The library says which bits of code are whole expressions. One that rolls is an example. */
async function findExamples(text: HTMLElement, run: Runner): Promise<void> {
  const codes = [...text.querySelectorAll<HTMLElement>(":not(pre) > code")].filter(
    ({ textContent }) => /d([2-9]|1\d|[%F{(])|chance\(|efron\.|;/.test(textContent),
  );
  const helper = takeHelper();
  const outcome = await helper.call({
    kind: "check",
    texts: codes.map((each) => each.textContent),
  });
  helper.stop();
  for (const [i, code] of codes.entries()) {
    if (outcome.status !== "checked" || !outcome.are_expressions[i]) continue;
    const runner = button("", () => run(argumentsOf({ rolls: code.textContent })), "example");
    code.replaceWith(runner);
    runner.append(code);
  }
}

function contents(run: Runner): HTMLElement[] {
  const page = new DOMParser().parseFromString(resources.reference, "text/html");
  const text = Object.assign(box("manual", ...page.body.childNodes), { tabIndex: 0 });
  const jumpTo = (id: string): void => {
    text.scrollTop = text.querySelector<HTMLElement>(`[data-id="${id}"]`)?.offsetTop ?? 0;
  };
  for (const each of text.querySelectorAll<HTMLElement>("button")) {
    const { link, to } = each.dataset;
    each.onclick = (): void => (link ? run(linkOf(link).given) : jumpTo(to ?? ""));
  }
  findExamples(text, run);

  const menu = element("select", { ariaLabel: "Section of the reference" });
  for (const heading of text.querySelectorAll<HTMLElement>("[data-id]")) {
    if (heading.matches("h3")) menu.append(element("optgroup", { label: heading.textContent }));
    const name = heading.matches("h3") ? `${heading.textContent}: the start` : heading.textContent;
    menu.lastElementChild?.append(new Option(name, heading.dataset.id));
  }
  menu.onchange = (): void => jumpTo(menu.value);
  return [menu, text];
}

/** It is filled when it is first opened. */
export function reference(run: Runner): HTMLDetailsElement {
  const summary = element("summary", {}, "Language reference");
  const details = element("details", { className: "reference" }, summary);
  details.addEventListener("toggle", () => details.append(...contents(run)), { once: true });
  // The form around it is to hear only of changes to the question.
  details.oninput = (event): void => event.stopPropagation();
  details.ontoggle = (): void => {
    if (details.open) details.scrollIntoView({ block: "nearest" });
  };
  details.onkeydown = ({ key }): void => {
    if (key !== "Escape") return;
    details.open = false;
    summary.focus();
  };
  return details;
}
