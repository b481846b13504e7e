// A chart to explore: its readings, its legend, the values under the cursor, and its table.

import { box, button, element, hint, svg } from "../dom";
import type { Curves } from "../engine/protocol";
import { Drawing } from "./drawing";
import { tableOf } from "./table";
import { nameOf, pointFor, type Sight, styleOf, textAt } from "./values";

const mostInReadout = 12;

function swatch(index: number): SVGElement {
  const line = svg("path", { d: "M0 6h22", "stroke-width": 2, ...styleOf(index) });
  const block = svg("rect", { x: 6, y: 1, width: 10, height: 10, fill: styleOf(index).stroke });
  return svg("svg", { class: "swatch", viewBox: "0 0 22 12", "aria-hidden": "true" }, line, block);
}

function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

function toggle(label: string, isOn: boolean, pressed: () => void): HTMLButtonElement {
  return Object.assign(button(label, pressed), { ariaPressed: String(isOn) });
}

/** What the reader has chosen outlasts the data, so that it holds while a program changes. */
export class Chart {
  private readonly switches = element("div", { className: "readings", role: "group" });
  private readonly legend = element("div", { className: "legend", role: "group" });
  private readonly readout = element("div", { className: "readout", role: "status" });
  private readonly plot = element("div", { className: "plot", tabIndex: 0, role: "application" });
  private readonly remark = hint();
  private readonly transposer = toggle("Transpose", false, () => {
    this.transposer.ariaPressed = String(this.transposer.ariaPressed !== "true");
    this.tabulate();
  });
  private readonly table = box("");
  readonly element = box("chart", this.switches, this.plot, this.legend, this.remark);
  private data: Curves | undefined;
  private drawing: Drawing | undefined;
  private readonly hidden = new Set<string>();
  /** The place whose values are shown, and the one that is marked while none is. */
  private cursor: number | undefined;
  private marked: number | undefined;
  /** The name of a reading. */
  reading = "";

  constructor(private readonly onSwitch?: () => void) {
    this.switches.ariaLabel = "The chance of";
    this.legend.ariaLabel = "Results to show";
    this.plot.ariaLabel = "Chart. The left and right arrows give its values.";
    const pointAt = ({ clientX }: PointerEvent): void =>
      this.moveTo(this.drawing?.placeNear(clientX - this.plot.getBoundingClientRect().left));
    this.plot.onpointerdown = pointAt;
    this.plot.onpointermove = pointAt;
    this.plot.onpointerleave = ({ pointerType }): void => {
      if (pointerType !== "touch") this.moveTo(undefined);
    };
    this.plot.onblur = (): void => this.moveTo(undefined);
    this.plot.onkeydown = (event): void => this.pressed(event);
    new ResizeObserver(() => requestAnimationFrame(() => this.draw())).observe(this.remark);
  }

  show(data: Curves): void {
    this.data = data;
    this.cursor = undefined;
    this.element.classList.toggle("of-sweep", data.is_sweep);
    this.remark.textContent = data.remark;
    if (data.curves.every((_, index) => this.hidden.has(this.keyOf(index)))) this.hidden.clear();
    if (!data.is_sweep && !this.table.parentNode) {
      this.element.append(box("row", element("strong", {}, "Table"), this.transposer), this.table);
    }
    this.makeSwitches(data);
    this.makeLegend(data);
    this.update();
  }

  /** Marks the place of this name, as where a slider stands. */
  mark(values: Map<string, string>): void {
    const value = values.get(this.data?.x_label ?? "");
    this.marked = this.data?.places.findIndex(({ texts }) => texts[0] === value);
    this.moveTo(this.cursor);
  }

  /** Two results may have one name. */
  private keyOf(index: number): string {
    const curves = this.data?.curves ?? [];
    const name = curves[index]?.name;
    return `${curves.slice(0, index).filter((each) => each.name === name).length} ${name}`;
  }

  private sight(): Sight | undefined {
    const { data } = this;
    if (!data) return undefined;
    const reading = Math.max(
      data.readings.findIndex(({ name }) => name === this.reading),
      0,
    );
    const keys = this.legend.querySelectorAll("[aria-pressed]");
    const curves = data.curves
      .map((curve, index) => ({ ...curve, index }))
      .filter(({ index }) => keys[index]?.ariaPressed !== "false");
    return { data, reading, curves, shape: data.readings[reading]?.shape ?? "line" };
  }

  private makeSwitches({ readings, x_label }: Curves): void {
    const switches = readings.map(({ name }) =>
      toggle(capitalised(name), false, () => {
        this.reading = name;
        this.update();
        this.onSwitch?.();
      }),
    );
    const title = element("strong", {}, `${capitalised(readings[0]?.name ?? "")} by ${x_label}`);
    this.switches.replaceChildren(...(readings.length > 1 ? switches : [title]));
  }

  private makeLegend({ curves }: Curves): void {
    const keys = curves.map(({ name }, index) => {
      const id = this.keyOf(index);
      const key = toggle(name, !this.hidden.has(id), () => {
        set(key.ariaPressed !== "true");
        this.update();
      });
      const set = (isShown: boolean): void => {
        key.ariaPressed = String(isShown);
        if (isShown) this.hidden.delete(id);
        else this.hidden.add(id);
      };
      key.prepend(swatch(index));
      return { key, set };
    });
    const forAll = (label: string, isShown: boolean): HTMLElement => {
      const apply = (): void => {
        for (const { set } of keys) set(isShown);
        this.update();
      };
      return button(label, apply, "quiet");
    };
    const both = curves.length > 4 ? [forAll("Show all", true), forAll("Hide all", false)] : [];
    this.legend.replaceChildren(...both, ...keys.map(({ key }) => key));
    this.legend.hidden = curves.length === 1;
  }

  private update(): void {
    const reading = this.sight()?.reading;
    for (const [i, each] of this.switches.querySelectorAll("button").entries()) {
      each.ariaPressed = String(i === reading);
    }
    this.draw();
    this.tabulate();
  }

  private draw(): void {
    const sight = this.sight();
    const width = this.plot.clientWidth;
    if (!sight || width === 0) return;
    const height = sight.data.is_sweep
      ? 220
      : Math.round(Math.min(Math.max(width / 2.2, 240), 460));
    this.drawing = new Drawing(sight, width, height);
    this.plot.replaceChildren(this.drawing.element, this.readout);
    this.moveTo(this.cursor);
  }

  private tabulate(): void {
    const sight = this.sight();
    if (!sight || sight.data.is_sweep) return;
    const isTransposed = this.transposer.ariaPressed === "true";
    this.table.replaceChildren(sight.curves.length > 0 ? tableOf(sight, isTransposed) : "");
  }

  private pressed(event: KeyboardEvent): void {
    const places = this.drawing?.places ?? [];
    const at = places.indexOf(this.cursor ?? -1);
    const steps: Record<string, number> = {
      ArrowLeft: -1,
      ArrowRight: 1,
      PageUp: -10,
      PageDown: 10,
    };
    const step = { ...steps, Home: -Infinity, End: Infinity }[event.key];
    if (event.key === "Escape") this.moveTo(undefined);
    if (step === undefined) return;
    event.preventDefault();
    this.moveTo(places[Math.min(Math.max(at + step, 0), places.length - 1)]);
  }

  private moveTo(place: number | undefined): void {
    const sight = this.sight();
    const where = sight?.data.places[place ?? -1];
    this.cursor = place;
    this.drawing?.point(place ?? this.marked);
    this.readout.replaceChildren();
    if (!sight || !where || place === undefined) return;

    const heightOf = (curve: Sight["curves"][number]): number =>
      pointFor(curve, place, sight.shape)?.heights[sight.reading] ?? -Infinity;
    const highestFirst = [...sight.curves].sort((a, b) => heightOf(b) - heightOf(a) || 0);
    const lines = highestFirst.slice(0, mostInReadout).map((curve) => {
      const name =
        sight.data.curves.length > 1 ? [swatch(curve.index), element("span", {}, curve.name)] : [];
      return box("", ...name, element("b", {}, ` ${textAt(curve, place, sight)}`));
    });
    const { is_sweep, x_label, readings } = sight.data;
    const subject = is_sweep ? `${x_label} =` : capitalised(readings[sight.reading]?.name ?? "");
    const rest = sight.curves.length - lines.length;
    this.readout.append(
      element("strong", {}, `${subject} ${nameOf(where, sight.shape)}`),
      ...lines,
      rest > 0 ? `and ${rest} lower` : "",
    );
    this.readout.classList.toggle(
      "left",
      (this.drawing?.xOf(place) ?? 0) > this.plot.clientWidth / 2,
    );
  }
}
