// One worker, as the page sees it.

import { fromBase85 } from "../bytes";
import { resources } from "../resources";
import type { Call, Progress, Reply } from "./protocol";

export type Outcome = Reply | { status: "stopped" };

const script = URL.createObjectURL(new Blob([resources.worker], { type: "text/javascript" }));
let compiled: WebAssembly.Module;
/** Started beforehand, so that a question need not wait for one. */
let spare: Helper;

/** Must have finished before a helper is taken. */
export async function compile(): Promise<void> {
  const inflated = new Blob([fromBase85(resources.module)])
    .stream()
    .pipeThrough(new DecompressionStream("gzip"));
  compiled = await WebAssembly.compileStreaming(
    new Response(inflated, { headers: { "Content-Type": "application/wasm" } }),
  );
  spare = new Helper();
}

/** Each question gets fresh workers, since only ending one gives its memory back. */
export function takeHelper(): Helper {
  const taken = spare;
  spare = new Helper();
  return taken;
}

export class Helper {
  onProgress?: (progress: Progress) => void;
  private readonly worker = new Worker(script);
  /** Of the calls that have no reply yet, in order. */
  private readonly waiting: ((outcome: Outcome) => void)[] = [];
  private ending?: Outcome;

  constructor() {
    this.worker.onmessage = ({ data }: MessageEvent<Reply | Progress>): void => {
      if (data.status === "progress") this.onProgress?.(data);
      else this.waiting.shift()?.(data);
    };
    this.worker.onerror = (): void =>
      this.stop({ status: "failure", message: "the browser could not run a worker." });
    this.worker.postMessage(compiled);
  }

  call(call: Call): Promise<Outcome> {
    if (this.ending) return Promise.resolve(this.ending);
    this.worker.postMessage(call);
    return new Promise((resolve) => this.waiting.push(resolve));
  }

  stop(ending: Outcome = { status: "stopped" }): void {
    this.worker.terminate();
    this.ending = ending;
    for (const resolve of this.waiting.splice(0)) resolve(ending);
  }
}
