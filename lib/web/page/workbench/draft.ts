// The user's last work at a place, kept in the browser. docs/page.md fixes the format.

import { fragmentOf, linkOf } from "../link";
import type { Arguments } from "../question";
import { readStored, store } from "../storage";

/** `address` is what the address held, which lags behind the typing. */
export function saveDraft(place: string, given: Arguments, address: Arguments): void {
  const draft = {
    work: fragmentOf({ place, given }),
    address: fragmentOf({ place, given: address }),
  };
  store(`draft-v1-${place}`, JSON.stringify(draft));
}

/** The work, unless the address asks for something else. */
export function draftFor(place: string, asked: Arguments): Arguments | undefined {
  try {
    const { work, address } = JSON.parse(readStored(`draft-v1-${place}`) ?? "");
    const isOwn = asked.size === 0 || fragmentOf({ place, given: asked }) === address;
    const { given } = linkOf(work);
    return isOwn && given.size > 0 ? given : undefined;
  } catch {
    return undefined;
  }
}
