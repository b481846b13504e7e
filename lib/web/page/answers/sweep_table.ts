// Ties the table of a sweep to the sliders. A name has a column of its own, or else each of its
// values heads a column, as "t=6".

export type Values = Map<string, string>;

/** The values that a cell stands for, of those of the names that the table has. */
function valuesOf(cell: HTMLTableCellElement, headers: string[], names: string[]): Values {
  const row = cell.closest("tr");
  const values: Values = new Map();
  for (const name of names) {
    const own = row?.cells[headers.indexOf(name)]?.textContent;
    const header = headers[cell.cellIndex] ?? "";
    if (header.startsWith(`${name}=`)) values.set(name, header.slice(name.length + 1));
    else if (own) values.set(name, own);
  }
  return values;
}

export class SweepTable {
  private readonly headers: string[];

  constructor(private readonly table: HTMLTableElement) {
    this.headers = Array.from(table.rows[0]?.cells ?? [], (cell) => cell.textContent);
  }

  first(names: string[]): Values {
    const cell = this.table.rows[1]?.cells[0];
    return cell ? valuesOf(cell, this.headers, names) : new Map();
  }

  onPick(names: string[], picked: (values: Values) => void): void {
    this.table.classList.add("pickable");
    this.table.onclick = ({ target }): void => {
      const cell = target instanceof Element && target.closest("tbody :is(td, th)");
      if (cell instanceof HTMLTableCellElement) picked(valuesOf(cell, this.headers, names));
    };
  }

  /** Marks the cells that have these values, and scrolls the table to them. */
  mark(wanted: Values): void {
    for (const cell of this.table.querySelectorAll<HTMLTableCellElement>("tbody :is(td, th)")) {
      const own = [...valuesOf(cell, this.headers, [...wanted.keys()])];
      const fits = own.length > 0 && own.every(([name, value]) => wanted.get(name) === value);
      cell.classList.toggle("current", fits);
    }
    const frame = this.table.parentElement;
    const marked = this.table.querySelector<HTMLElement>("td.current");
    if (!frame || !marked) return;
    const isCellOfGrid = marked.parentElement?.querySelectorAll("td.current").length === 1;
    if (isCellOfGrid && marked.offsetLeft + marked.offsetWidth > frame.clientWidth) {
      frame.scrollLeft = marked.offsetLeft - frame.clientWidth / 2;
    } else {
      frame.scrollLeft = 0;
    }
    const below = marked.offsetTop - frame.scrollTop;
    const isInView =
      below >= (this.table.tHead?.offsetHeight ?? 0) &&
      below + marked.offsetHeight <= frame.clientHeight;
    if (!isInView) frame.scrollTop = marked.offsetTop - 0.6 * frame.clientHeight;
  }
}
