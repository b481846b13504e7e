// Rolls that were tapped in, kept in the browser. docs/page.md fixes the format.

import { readStored, store } from "../storage";

export interface TapLog {
  planned: number;
  rolls: number[];
}

/** Of the die that was tapped last. */
export function loadSides(): number {
  return Number(readStored("taps-v1-sides")) || 6;
}

export function saveSides(sides: number): void {
  store("taps-v1-sides", String(sides));
}

/** Each number of sides has a log of its own. */
export function loadLog(sides: number): TapLog {
  const text = readStored(`taps-v1-d${sides}`);
  return text === null ? { planned: 20 * sides, rolls: [] } : JSON.parse(text);
}

export function saveLog(sides: number, log: TapLog): void {
  store(`taps-v1-d${sides}`, JSON.stringify(log));
}
