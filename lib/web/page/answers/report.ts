// Shows the pages of a report, which the library writes as it does for a folder. It has escaped
// the user's text, and the page's policy would keep any script in them from running.

import { decode } from "../bytes";
import { box, button, download, element } from "../dom";
import type { Bytes } from "../engine/protocol";
import linkStyle from "./link.css";
import style from "./report.css";
import { SweepTable } from "./sweep_table";

/** Gives a file of the report's folder, or nothing if that fails. */
export type Opener = (name: string) => Promise<Bytes | undefined>;

/** Parts of a report that start out of sight, where they would push aside what matters more. */
export interface Fold {
  selector: string;
  summary: string;
}

export const folds = {
  tables: { selector: "div.scroll", summary: "Tables" },
  program: { selector: "pre.scroll", summary: "How kybos read the program" },
} satisfies Record<string, Fold>;

/** Where a report shows something of the page's own. */
export type Slot = "sweep" | "outcomes" | "situation";

export interface Layout {
  fold?: Fold;
  /** Takes the list of downloads, which otherwise follows the title. */
  downloads?: HTMLElement;
}

export function parsePage(content: Bytes): Document {
  return new DOMParser().parseFromString(decode(content), "text/html");
}

function foldAway(page: Document, { selector, summary }: Fold): void {
  const parts = page.querySelectorAll(selector);
  const details = element("details", {}, element("summary", {}, summary));
  parts[0]?.before(details);
  details.append(...parts);
}

function addSlots(page: Document): void {
  const slot = (name: Slot): HTMLElement => element("slot", { name });
  page.querySelector(".sweep > .scroll")?.after(slot("sweep"));
  const results = page.querySelector("section:not(.sweep)");
  const map = page.querySelector("#The_strategy > .charts");
  if (map) map.after(slot("situation"));
  else (page.getElementById("The_strategy") ?? results)?.append(slot("situation"));
  // A few sentences may come before the chart.
  const sentences = [...(results?.querySelectorAll(":scope > p") ?? [])];
  const lead = sentences.filter((each, i) => each === results?.children[i]);
  if (lead.length > 0 && lead.length <= 3) lead.at(-1)?.after(slot("outcomes"));
  else if (results) results.prepend(slot("outcomes"));
  else page.querySelector(".sweep")?.after(slot("outcomes"));
}

export class Report {
  readonly element = box("report");
  private readonly root = this.element.attachShadow({ mode: "open" });

  constructor(
    private readonly open: Opener,
    private readonly layout: Layout = {},
  ) {}

  /** `name` is the page's own, from which its links lead. */
  show(content: Bytes, name = "index.html"): void {
    const page = parsePage(content);
    for (const link of page.querySelectorAll("a")) {
      const target = new URL(link.getAttribute("href") ?? "", `file:///${name}`);
      const replacement = button(link.textContent, () => this.follow(target), "link");
      replacement.ariaLabel = link.ariaLabel;
      link.replaceWith(replacement);
    }
    const title = page.querySelector("h1");
    title?.setAttribute("aria-level", "2");
    const files = page.querySelector(".files");
    files?.firstChild?.replaceWith("Download: ");
    if (files) title?.after(files);
    this.layout.downloads?.replaceChildren(files ?? "");
    addSlots(page);
    if (this.layout.fold) foldAway(page, this.layout.fold);
    this.root.replaceChildren(
      ...page.head.querySelectorAll("style"),
      element("style", {}, style, linkStyle),
      box("kybos", ...(page.querySelector(".kybos")?.childNodes ?? [])),
    );
  }

  /** What is already there stays where it is, and so keeps the focus. */
  fill(slot: Slot, contents: HTMLElement[]): void {
    for (const old of this.element.querySelectorAll<HTMLElement>(`:scope > [slot=${slot}]`)) {
      if (!contents.includes(old)) old.remove();
    }
    for (const content of contents) {
      if (content.parentNode !== this.element)
        this.element.append(Object.assign(content, { slot }));
    }
  }

  sweepTable(): SweepTable | undefined {
    const table = this.root.querySelector<HTMLTableElement>(".sweep table");
    return table ? new SweepTable(table) : undefined;
  }

  clear(): void {
    this.root.replaceChildren();
    this.element.replaceChildren();
  }

  /** Shows these in turn in place of the first chart, and then that again. */
  async play(frames: Element[]): Promise<void> {
    const chart = this.root.querySelector("figure > svg");
    if (!chart) return;
    let shown = chart;
    for (const frame of frames) {
      shown.replaceWith(frame);
      shown = frame;
      await new Promise((resolve) => setTimeout(resolve, 160));
    }
    if (shown !== chart) shown.replaceWith(chart);
  }

  private async follow(target: URL): Promise<void> {
    const name = target.pathname.slice(1);
    const content = await this.open(name);
    if (!content) return;
    if (!name.endsWith(".html")) return download(name.replaceAll("/", "-"), content);
    this.show(content, name);
    const start = this.root.getElementById(target.hash.slice(1)) ?? this.element;
    start.tabIndex = -1;
    start.focus({ preventScroll: true });
    start.scrollIntoView();
  }
}
