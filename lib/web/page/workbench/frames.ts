// Charts of ever more rolls, which show the counts settling. Each is a simulation of its own.

import { parsePage } from "../answers/report";
import { Job } from "../engine/job";
import { type Question, withWords } from "../question";

const steps = [10, 30, 100, 300, 1000, 3000, 10_000, 100_000];
/** The answer waits no longer than this for them. */
const mostMilliseconds = 1000;

export async function settlingFrames({ command, given }: Question): Promise<Element[]> {
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return [];
  const finalTrials = Number(given.get("trials")?.[0]?.word.replace(/[,_ ]/g, ""));
  const job = new Job(true);
  const leash = setTimeout(() => job.stop(), mostMilliseconds);
  const frames: Element[] = [];
  for (const trials of steps.filter((step) => step < finalTrials)) {
    const outcome = await job.run({ command, given: withWords(given, { trials }) });
    if (outcome.status !== "answer") break;
    const chart = parsePage(outcome.content).querySelector("figure > svg");
    if (chart) frames.push(chart);
  }
  clearTimeout(leash);
  job.stop();
  return frames;
}
