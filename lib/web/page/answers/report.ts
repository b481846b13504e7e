// Shows the pages of a report, which the library writes as it does for a folder. It has escaped
// the user's text, and the page's policy would keep any script in them from running.

import { decode } from "../bytes";
import { box, button, download, element } from "../dom";
import type { Bytes } from "../engine/protocol";
import style from "./report.css";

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

export function parsePage(content: Bytes): Document {
  return new DOMParser().parseFromString(decode(content), "text/html");
}

function foldAway(page: Document, { selector, summary }: Fold): void {
  const parts = page.querySelectorAll(selector);
  const details = element("details", {}, element("summary", {}, summary));
  parts[0]?.before(details);
  details.append(...parts);
}

export class Report {
  readonly element = box("report");
  private readonly root = this.element.attachShadow({ mode: "open" });

  constructor(
    private readonly open: Opener,
    private readonly fold: Fold | undefined,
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
    if (this.fold) foldAway(page, this.fold);
    this.root.replaceChildren(
      ...page.head.querySelectorAll("style"),
      element("style", {}, style),
      box("kybos", ...(page.querySelector("main")?.childNodes ?? [])),
    );
  }

  clear(): void {
    this.root.replaceChildren();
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
