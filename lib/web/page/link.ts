// Questions as the fragment of an address. Links are kept, so docs/page.md fixes this format.

import { fromBase64, toBase64 } from "./bytes";
import { type Arguments, filesOf } from "./question";

export interface Link {
  /** Such as "roll" or "command/search-cycle". */
  place: string;
  given: Arguments;
}

const versions = ["v1", "v2"];
/** Only a link with one of these needs version 2, so older pages can open the others. */
const newInVersion2 = ["slider", "chart"];
const mostFileBytes = 30_000;
const mostArguments = 200;

/** Whether its link holds all of a question. */
export function fitsInLink(given: Arguments): boolean {
  const sizes = [...filesOf(given).values()].map((file) => file.length);
  return sizes.reduce((sum, size) => sum + size, 0) <= mostFileBytes;
}

export function fragmentOf({ place, given }: Link): string {
  const query = new URLSearchParams();
  for (const [name, entries] of given) for (const { word } of entries) query.append(name, word);
  if (fitsInLink(given)) {
    for (const [name, file] of filesOf(given)) query.append(`@${name}`, toBase64(file));
  }
  const version = versions[newInVersion2.some((name) => given.has(name)) ? 1 : 0];
  return `#${version}/${place}${given.size > 0 ? `?${query}` : ""}`;
}

/** Throws an error that is meant for the user. */
export function linkOf(fragment: string): Link {
  const [, itsVersion, place = "", rest] = /^#(v\d+)\/([^?]*)\??(.*)$/s.exec(fragment) ?? [];
  if (itsVersion === undefined) throw new Error("This is not a link that kybos made.");
  if (!versions.includes(itsVersion)) throw new Error("This link needs a newer kybos page.");
  const query = new URLSearchParams(rest);
  const pairs = [...query].filter(([name]) => !name.startsWith("@"));
  if (pairs.length > mostArguments) {
    throw new Error(`This link has more than the limit of ${mostArguments} arguments.`);
  }
  const given: Arguments = new Map();
  for (const [name, word] of pairs) {
    const file = query.get(`@${word}`);
    try {
      const entry = file === null ? { word } : { word, file: fromBase64(file) };
      given.set(name, [...(given.get(name) ?? []), entry]);
    } catch {
      throw new Error("The file in this link is damaged. Was the link cut short?");
    }
  }
  return { place, given };
}

/** Before the user's input is replaced, makes Back bring it back. */
export function keepForBack(): void {
  history.pushState(null, "");
}
