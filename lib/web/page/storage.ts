// What the browser keeps for the page. docs/page.md fixes the keys and their formats.

/** What could not be stored, because the browser forbids it or is full. */
const unsaved = new Map<string, string>();

export function readStored(key: string): string | null {
  try {
    return unsaved.get(key) ?? localStorage.getItem(`kybos-${key}`);
  } catch {
    return null;
  }
}

export function store(key: string, text: string): void {
  try {
    localStorage.setItem(`kybos-${key}`, text);
    unsaved.delete(key);
  } catch {
    unsaved.set(key, text);
  }
}

export function isAllSaved(): boolean {
  return unsaved.size === 0;
}
