// Keeps the address and the place in view in step. Each place keeps its input while it is hidden.

import { element } from "./dom";
import { fitsInLink, fragmentOf, linkOf } from "./link";
import type { Place, Surroundings } from "./places/place";
import type { Arguments } from "./question";

export type PlaceMaker = (remember: Surroundings["remember"]) => Place;

interface Visit {
  place: Place;
  /** Its question as it stands. */
  given: Arguments;
}

export class Router {
  readonly element = element("main");
  private readonly visits = new Map<string, Visit>();
  private current = "";

  constructor(
    private readonly makers: Map<string, PlaceMaker>,
    private readonly onMove: (place: string) => void,
    private readonly tell: (notice: string) => void,
  ) {}

  /** Goes where the address says. */
  follow(): void {
    try {
      const { place, given } = linkOf(location.hash || "#v1/roll");
      this.go(place, given);
    } catch (error) {
      if (this.current === "") this.go("roll", new Map());
      else this.showAddress();
      this.tell(error instanceof Error ? error.message : String(error));
    }
  }

  private go(name: string, given: Arguments): void {
    const make = this.makers.get(name);
    if (!make) throw new Error(`This link leads to “${name}”, which this page does not have.`);
    const known = this.visits.get(name);
    const visit: Visit = known ?? {
      given,
      place: make((asked) => {
        visit.given = asked;
        if (this.current === name) this.showAddress();
      }),
    };
    const elsewhere = visit.place.redirect?.(given);
    if (elsewhere) {
      this.go(elsewhere, given);
      return;
    }
    const fragment = (of: Arguments): string => fragmentOf({ place: name, given: of });
    const isAsLeft = known && (given.size === 0 || fragment(given) === fragment(known.given));
    if (!isAsLeft) visit.place.open(given);
    this.visits.set(name, visit);
    this.current = name;
    this.element.replaceChildren(visit.place.element);
    this.onMove(name);
    this.showAddress();
  }

  private showAddress(): void {
    const given = this.visits.get(this.current)?.given ?? new Map();
    const fragment = fragmentOf({ place: this.current, given });
    if (fragment !== location.hash) history.replaceState(null, "", fragment);
    this.tell(fitsInLink(given) ? "" : "The file is too large for a link. Share it separately.");
  }
}
