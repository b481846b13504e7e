// What assemble.py has put into the page.

export interface Example {
  title: string;
  program: string;
}

interface Resources {
  /** The WebAssembly module, gzipped, in base 85. */
  module: string;
  /** The script of a worker. */
  worker: string;
  examples: Example[];
  /** The manual's pages on the language, as HTML. */
  reference: string;
}

export const resources: Resources = JSON.parse(
  document.getElementById("resources")?.textContent ?? "",
);
