// Looks up what the library has computed. Nothing is worked out here.

import type { Curve, Curves, Place, Point, Shape } from "../engine/protocol";

/** What is in view of some curves. */
export interface Sight {
  data: Curves;
  reading: number;
  shape: Shape;
  /** Each with its place among all the curves, which gives it its colour. */
  curves: (Curve & { index: number })[];
}

const colours =
  "#0072b2 #d55e00 #009e73 #b8569a #c98500 #3d9bd1 #1a1a1a #7a5200 #542788 #767676".split(" ");
/** They also let a line show through another that lies on it. */
const dashes = ["none", "8 3", "3 3", "10 3 2 3", "5 5", "14 3", "2 5"];

export function styleOf(index: number): { stroke: string; "stroke-dasharray": string } {
  return {
    stroke: colours[index % colours.length] ?? "",
    "stroke-dasharray": dashes[index % dashes.length] ?? "",
  };
}

/** The point that has a curve's value at a place, if that is not 0. */
export function pointFor({ points }: Curve, place: number, shape: Shape): Point | undefined {
  let after = 0;
  for (let end = points.length; after < end; ) {
    const middle = (after + end) >> 1;
    if ((points[middle]?.place ?? 0) < place) after = middle + 1;
    else end = middle;
  }
  if (shape === "at_least" || points[after]?.place === place) return points[after];
  return shape === "at_most" ? points[after - 1] : undefined;
}

export function textAt(curve: Curve, place: number, { shape, reading }: Sight): string {
  return pointFor(curve, place, shape)?.texts[reading] ?? curve.unlisted;
}

/** Those at which some curve in view has a point. */
export function placesOf({ curves }: Sight): number[] {
  const places = new Set(curves.flatMap(({ points }) => points.map(({ place }) => place)));
  return [...places].sort((a, b) => a - b);
}

/** "At least" a range means at least its start, and "at most" its end. */
export function nameOf({ texts: [low, high] }: Place, shape: Shape): string {
  if (shape === "at_least" || low === high) return low;
  return shape === "at_most" ? high : `${low} to ${high}`;
}

export function positionOf({ ends: [low, high] }: Place, shape: Shape): number {
  return shape === "at_least" ? low : shape === "at_most" ? high : (low + high) / 2;
}
