// Draws curves as SVG, at the size that they have on the screen.

import { svg } from "../dom";
import type { Curve, Point } from "../engine/protocol";
import { placesOf, pointFor, positionOf, type Sight, styleOf } from "./values";

const margin = { top: 10, right: 12, bottom: 40 };
const letterWidth = 8.5;

/** About so many round numbers, from `low` to `high`. */
function ticksOf(low: number, high: number, about: number, leastStep = 0): number[] {
  const rough = (high - low) / Math.max(about, 1);
  const unit = 10 ** Math.floor(Math.log10(rough));
  const round = [1, 2, 5, 10].map((times) => times * unit).find((step) => step >= rough);
  const step = Math.max(round ?? rough, leastStep);
  return Array.from({ length: Math.ceil(about) + 2 }, (_, i) => (Math.ceil(low / step) + i) * step)
    .filter((tick) => tick <= high)
    .map((tick) => Number(tick.toPrecision(15)) + 0);
}

/** Maps values onto pixels. */
class Scale {
  constructor(
    readonly low: number,
    readonly high: number,
    readonly from: number,
    readonly to: number,
  ) {}

  at(value: number): number {
    const share = this.high > this.low ? (value - this.low) / (this.high - this.low) : 0.5;
    return Math.round(10 * (this.from + share * (this.to - this.from))) / 10;
  }
}

function drawnPlacesOf(sight: Sight): number[] {
  const first = Math.min(...sight.curves.map(({ body }) => body?.[0] ?? 0));
  const last = Math.max(...sight.curves.map(({ body }) => body?.[1] ?? Infinity));
  return placesOf(sight).filter(
    (place) => place >= first && place <= last && sight.data.places[place]?.is_drawn,
  );
}

export class Drawing {
  readonly element: SVGElement;
  /** Those that are drawn, from the left. */
  readonly places: number[];
  private readonly isDrawn: Set<number>;
  private readonly x: Scale;
  private readonly y: Scale;
  /** The room that each place has, in pixels. */
  private readonly slot: number;
  private readonly cursor = svg("g", { class: "cursor" });

  constructor(
    private readonly sight: Sight,
    width: number,
    height: number,
  ) {
    this.places = drawnPlacesOf(sight);
    this.isDrawn = new Set(this.places);
    this.y = this.scaleOfHeights(height);
    const levels = ticksOf(this.y.low, this.y.high, height / 38);
    const labelWidth = Math.max(...levels.map((level) => this.levelText(level).length), 1);

    const xs = this.places.map((place) => this.valueOf(place));
    const gaps = xs.slice(1).map((x, i) => x - (xs[i] ?? 0));
    const pitch = Math.min(
      ...gaps,
      gaps.length > 0 && sight.shape === "line" ? Infinity : this.unit(),
    );
    const [low, high] = [(xs[0] ?? 0) - 0.6 * pitch, (xs.at(-1) ?? 0) + 0.6 * pitch];
    this.x = new Scale(low, high, 12 + letterWidth * labelWidth, width - margin.right);
    this.slot = high > low ? ((this.x.to - this.x.from) * pitch) / (high - low) : 60;

    this.element = svg("svg", { viewBox: `0 0 ${width} ${height}`, height, "aria-hidden": "true" });
    this.element.append(...this.axes(levels, xs), ...this.marks(), this.cursor);
  }

  xOf(place: number): number {
    return this.x.at(this.valueOf(place));
  }

  placeNear(pixel: number): number | undefined {
    const apart = (place: number): number => Math.abs(this.xOf(place) - pixel);
    return [...this.places].sort((a, b) => apart(a) - apart(b))[0];
  }

  /** Marks a place, and each curve's value there. */
  point(place: number | undefined): void {
    this.cursor.replaceChildren();
    if (place === undefined || !this.isDrawn.has(place)) return;
    const x = this.xOf(place);
    this.cursor.append(svg("path", { d: `M${x} ${this.y.from}V${this.y.to}` }));
    if (this.hasBars()) return;
    for (const curve of this.sight.curves.slice(0, 30)) {
      const point = pointFor(curve, place, this.sight.shape);
      const fill = styleOf(curve.index).stroke;
      if (point) this.cursor.append(svg("circle", { cx: x, cy: this.yOf(point), r: 5, fill }));
    }
  }

  private valueOf(place: number): number {
    const found = this.sight.data.places[place];
    return found ? positionOf(found, this.sight.shape) : 0;
  }

  /** The width of one outcome, or of one range of them. */
  private unit(): number {
    const [low, high] = this.sight.data.places[this.places[0] ?? 0]?.ends ?? [0, 0];
    return high > low ? Infinity : 1;
  }

  private yOf({ heights }: Point): number {
    return this.y.at(heights[this.sight.reading] ?? 0);
  }

  private pointsOf({ points }: Curve): Point[] {
    return points.filter(({ place }) => this.isDrawn.has(place));
  }

  private scaleOfHeights(height: number): Scale {
    const { data, curves, reading, shape } = this.sight;
    let [low, high] =
      data.target === undefined ? [Infinity, -Infinity] : [data.target, data.target];
    for (const { heights } of curves.flatMap((curve) => this.pointsOf(curve))) {
      low = Math.min(low, heights[reading] ?? 0);
      high = Math.max(high, heights[reading] ?? 0);
    }
    if (low > high) [low, high] = [0, 1];
    if (shape !== "line" || (low > 0 && low < high / 2)) low = 0;
    const room = (high - low) / 20 || Math.abs(high) / 20 || 1;
    return new Scale(low === 0 ? 0 : low - room, high + room, height - margin.bottom, margin.top);
  }

  private levelText(level: number): string {
    return this.sight.data.is_percent ? `${Number((100 * level).toPrecision(12))}%` : `${level}`;
  }

  private axes(levels: number[], xs: number[]): SVGElement[] {
    const { x, y } = this;
    const { x_label, target } = this.sight.data;
    const label = (text: string, at: [number, number], anchor: string): SVGElement =>
      svg("text", { x: at[0], y: at[1], "text-anchor": anchor }, text);
    const across = (level: number, name: string): SVGElement =>
      svg("path", { class: name, d: `M${x.from} ${y.at(level)}H${x.to}` });
    const widest = Math.max(...[xs[0], xs.at(-1)].map((end) => String(end).length), 2);
    const room = (x.to - x.from) / (letterWidth * widest + 14);
    const ticks = ticksOf(x.low, x.high, room, xs.every(Number.isInteger) ? 1 : 0);
    // A label that was cut off would read as another number.
    const inward = (tick: number): number =>
      Math.min(x.at(tick), x.to + margin.right - (letterWidth * String(tick).length) / 2);
    return [
      ...levels.map((level) => across(level, "grid")),
      ...levels.map((level) => label(this.levelText(level), [x.from - 6, y.at(level) + 4], "end")),
      svg("path", { class: "axis", d: `M${x.from} ${y.from}H${x.to}` }),
      ...ticks.map((tick) => svg("path", { class: "axis", d: `M${x.at(tick)} ${y.from}v4` })),
      ...ticks.map((tick) => label(String(tick), [inward(tick), y.from + 18], "middle")),
      label(x_label, [(x.from + x.to) / 2, y.from + 35], "middle"),
      ...(target === undefined
        ? []
        : [across(target, "target"), label("target", [x.from + 4, y.at(target) - 5], "start")]),
    ];
  }

  private hasBars(): boolean {
    const count = this.sight.curves.length;
    return this.sight.shape === "exactly" && (count === 1 || (count <= 4 && this.slot > 7 * count));
  }

  private marks(): SVGElement[] {
    return this.sight.curves.flatMap((curve, order) => {
      const style = styleOf(curve.index);
      const points = this.pointsOf(curve);
      if (this.hasBars()) {
        return svg("path", { class: "bars", d: this.bars(points, order), fill: style.stroke });
      }
      return [
        svg("path", { class: "line", d: this.line(points), ...style }),
        svg("path", { class: "dots", d: this.dots(points), stroke: style.stroke }),
      ];
    });
  }

  private bars(points: Point[], order: number): string {
    const count = this.sight.curves.length;
    const width = Math.min(Math.max((0.84 * this.slot) / count, 1), 80);
    const bar = (point: Point): string => {
      const left = this.xOf(point.place) + width * (order - count / 2);
      return `M${left} ${this.y.from}V${this.yOf(point)}h${width}V${this.y.from}z`;
    };
    return points.map(bar).join("");
  }

  /** It slopes only between points that adjoin. Across a gap it breaks, or it is a step. */
  private line(points: Point[]): string {
    const { shape } = this.sight;
    const stretch = (point: Point, i: number): string => {
      const [x, y] = [this.xOf(point.place), this.yOf(point)];
      if (i > 0 && point.adjoins) return `L${x} ${y}`;
      if (i > 0 && shape === "at_least") return `V${y}H${x}`;
      if (i > 0 && shape === "at_most") return `H${x}V${y}`;
      const hasStem = shape === "exactly" && !points[i + 1]?.adjoins;
      return hasStem ? `M${x} ${this.y.from}V${y}` : `M${x} ${y}`;
    };
    return points.map(stretch).join("");
  }

  /** Where there is room, and wherever a point stands alone. */
  private dots(points: Point[]): string {
    const isRoomy = this.slot >= 9 && this.sight.curves.length <= 12;
    const isJoined = this.sight.shape.startsWith("at_") && points.length > 1;
    return points
      .filter((point, i) => isRoomy || !(isJoined || point.adjoins || points[i + 1]?.adjoins))
      .map((point) => `M${this.xOf(point.place)} ${this.yOf(point)}h0`)
      .join("");
  }
}
