// The table of what a chart shows.

import { box, button, element } from "../dom";
import { nameOf, placesOf, pointFor, type Sight } from "./values";

/** A browser is slow to lay out more at once. */
const cellsAtOnce = 3000;

export function tableOf(sight: Sight, isTransposed: boolean): HTMLElement {
  const { data, curves, shape, reading } = sight;
  const places = placesOf(sight);
  const outcomes = places.map((place) => {
    const found = data.places[place];
    return found ? nameOf(found, shape) : "";
  });
  const names = curves.map(({ name }) => name);
  const [down, across] = isTransposed ? [names, outcomes] : [outcomes, names];

  function cell(row: number, column: number): HTMLElement {
    const curve = curves[isTransposed ? row : column];
    const point = curve && pointFor(curve, places[isTransposed ? column : row] ?? 0, shape);
    const unlisted = shape === "exactly" ? "" : (curve?.unlisted ?? "");
    return element("td", {}, point?.texts[reading] ?? unlisted);
  }

  const body = element("tbody");
  const more = button("Show more rows", () => addRows(), "quiet");
  function addRows(): void {
    const end = Math.min(body.rows.length + Math.ceil(cellsAtOnce / across.length), down.length);
    for (let row = body.rows.length; row < end; ++row) {
      const heading = element("th", { scope: "row" }, down[row] ?? "");
      body.append(element("tr", {}, heading, ...across.map((_, column) => cell(row, column))));
    }
    more.hidden = end === down.length;
  }
  addRows();

  const headers = [data.readings[reading]?.name ?? "", ...across].map((text) =>
    element("th", { scope: "col" }, text),
  );
  const table = element("table", {}, element("thead", {}, element("tr", {}, ...headers)), body);
  return Object.assign(box("figures", table, more), { tabIndex: 0 });
}
