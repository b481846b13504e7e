// Rolls that were tapped in, kept in the browser. docs/page.md fixes the format.

export interface TapLog {
  planned: number;
  rolls: number[];
}

const prefix = "kybos-taps-v1";
/** What could not be stored, because the browser forbids it or is full. */
const unsaved = new Map<string, string>();

function read(key: string): string | null {
  try {
    return unsaved.get(key) ?? localStorage.getItem(`${prefix}-${key}`);
  } catch {
    return null;
  }
}

function write(key: string, text: string): void {
  try {
    localStorage.setItem(`${prefix}-${key}`, text);
    unsaved.delete(key);
  } catch {
    unsaved.set(key, text);
  }
}

export function isAllSaved(): boolean {
  return unsaved.size === 0;
}

/** Of the die that was tapped last. */
export function loadSides(): number {
  return Number(read("sides")) || 6;
}

export function saveSides(sides: number): void {
  write("sides", String(sides));
}

/** Each number of sides has a log of its own. */
export function loadLog(sides: number): TapLog {
  const text = read(`d${sides}`);
  return text === null ? { planned: 20 * sides, rolls: [] } : JSON.parse(text);
}

export function saveLog(sides: number, log: TapLog): void {
  write(`d${sides}`, JSON.stringify(log));
}
