"""Writes known sets, games and pairings in many layouts, as people and their tools do."""

import json
from collections import Counter
from dataclasses import dataclass, field
from fractions import Fraction
from random import Random

NAMES = ["red", "green", "blue", "white"]
TITLES = ["Kitchen table", "Dice test of class 7B", "Tested on 2024-05-01", "My data"]


@dataclass
class Table:
    header: list | None
    rows: list
    summed: list = field(default_factory=list)  # The columns that a row of totals may add up
    has_room: bool = True  # A further column can be told from its own


class Intruding(Random):
    """With these random numbers, a table gains a column, a row or a table that nothing explains."""


def add_column(random, table, name, cells, anywhere=True):
    place = random.randrange(len(table.header) + 1) if anywhere else len(table.header)
    table.header.insert(place, name)
    for row, cell in zip(table.rows, cells, strict=True):
        row.insert(place, cell)
    table.summed = [column + (column >= place) for column in table.summed]


def add_strange_column(random, table):
    """Under no header it would be one more face or roll, as it would among dice if a die had it."""
    count = len(table.rows)
    cells = random.choice(
        [
            [random.randint(135, 190) for _ in range(count)],
            [f"{random.uniform(3, 6):.2f}" for _ in range(count)],
            sorted(random.randint(30, 34) * 11 for _ in range(count)),
        ]
    )
    add_column(random, table, random.choice(["height", "grams", "lot"]), cells, anywhere=False)


def add_strange_row(random, table):
    if table.summed and len(table.rows) > 3 and random.random() < 0.5:
        sums = {c: sum(row[c] for row in table.rows) for c in table.summed}
        table.rows.append([sums.get(c, "") for c in range(len(table.rows[0]))])
    elif table.summed and 0 not in table.summed:
        table.rows.append(
            ["Total"] + [999 if c in table.summed else "" for c in range(1, len(table.rows[0]))]
        )
    table.summed = []


def with_strange_lines(random, lines, separator):
    if random.random() < 0.3:
        place = random.randrange(len(lines) // 2, len(lines))
        return [*lines[:place], "# " + lines[place], *lines[place:]]
    other = [["key", "low", "high"], *([i, 16 * i, 16 * i + 15] for i in range(1, 4))]
    other = [separator.join(map(str, row)) for row in other]
    numbered = not any(
        c.isalpha() for c in lines[0]
    )  # Below another table, it would be a row of that
    return [*lines, "", *other] if random.random() < 0.5 or numbered else [*other, "", *lines]


def text_of(random, table, numbers_rows=True):
    """Varies the row numbers, the totals, the letter case, the separator and the title together."""
    intruder = random.choice(["column", "row", "lines"]) if isinstance(random, Intruding) else None
    if intruder == "column" and table.header and table.has_room:
        add_strange_column(random, table)
    if intruder == "row":
        add_strange_row(random, table)
    header, rows = table.header, [list(row) for row in table.rows]
    if table.summed and 0 not in table.summed and random.random() < 0.3:
        sums = {c: sum(row[c] or 0 for row in rows) for c in table.summed}
        rows.append(["Total"] + [sums.get(c, "") for c in range(1, len(rows[0]))])
    if header and numbers_rows and random.random() < 0.4:
        name, first = random.choice(
            [("", 0), ("", 1), ("rownames", 1), ("Unnamed: 0", 0), ("#", 1)]
        )
        header = [name, *header]
        rows = [[first + i, *row] for i, row in enumerate(rows)]
    if header:
        case = random.choice([str, str.upper, str.title])
        rows.insert(0, [case(str(cell)) for cell in header])
    cells = [str(cell) for row in rows for cell in row]
    spaced = all(cell and " " not in cell and cell != "#" for cell in cells)
    separator = random.choice([",", ",", ", ", ";", "\t", *[" "] * spaced])
    quote = '"{}"'.format if random.random() < 0.15 else str
    lines = [separator.join(quote(cell) for cell in row) for row in rows]
    if intruder == "lines" and header:
        lines = with_strange_lines(random, lines, separator)
    if random.random() < 0.3:
        lines[:0] = [random.choice(TITLES), *[""] * random.randrange(2)]
    return random.choice(["\n", "\r\n"]).join(lines) + "\n"


def literal(random, value):
    style = random.choice(
        [
            json.dumps,
            lambda v: json.dumps(v, indent=2),
            repr,
            "data = {!r}".format,
            "const data = {!r};".format,
        ]
    )
    return style(value) + "\n"


def dice_set(random):
    """A layout, its text, and how often each die has each value."""
    layout = random.choice(sorted(SETS))
    size, names = random.choice([4, 6, 6, 8]), NAMES[: random.randint(2, 4)]
    if layout == "letters":
        letters = random.sample("abcd"[: len(names)] * size, size * len(names))
        dice = {
            c: [i for i, each in enumerate(letters, 1) if each == c] for c in sorted(set(letters))
        }
    elif "weights" in layout:  # Twelve faces, so the weights of every die have one sum
        dice = {name: sorted(random.choices(range(1, size + 1), k=12)) for name in names}
    else:
        dice = {name: sorted(random.choices(range(21), k=size)) for name in names}
    return layout, SETS[layout](random, dice, size), [Counter(faces) for faces in dice.values()]


def add_extras(random, table):
    count = len(table.rows)
    columns = {
        "price": [random.randrange(10, 60) for _ in range(count)],
        "mean": [3.5] * count,
        "designer": ["Efron"] * count,
        "rank": random.sample(range(1, count + 1), count),
    }
    for name in random.sample(sorted(columns), random.choice([0, 0, 1, 2])):
        add_column(random, table, name, columns[name], False)


def set_rows(random, dice, size):
    rows = [[name, *faces] for name, faces in dice.items()]
    stem = random.choice(["face {}", "side_{}", "step{}", "f{}", "{}", None])
    if stem is None:
        return text_of(random, Table(None, rows))
    corner = random.choice(["die", "name", "hero"][: 2 if stem == "{}" else 3])
    table = Table([corner, *(stem.format(i + 1) for i in range(size))], rows)
    add_extras(random, table)
    return text_of(random, table)


def set_lists(random, dice, size):
    table = Table(["name", "faces"], [[name, " ".join(map(str, dice[name]))] for name in dice])
    add_extras(random, table)
    return text_of(random, table)


def set_columns(random, dice, size):
    faces = [list(row) for row in zip(*dice.values(), strict=True)]
    return text_of(random, Table(list(dice), faces, list(range(len(dice))), has_room=False))


def set_long(random, dice, size):
    rows = [[name, face, faces.count(face)] for name, faces in dice.items() for face in set(faces)]
    return text_of(random, Table(["die", "face", random.choice(["weight", "count"])], rows))


def weight_rows(random, dice, size):
    values = range(1, size + 1)
    rows = [[name, *map(faces.count, values)] for name, faces in dice.items()]
    heading = random.choice([str, str, "weight_{}".format])
    corner = random.choice(["name", "die", "value"])
    return text_of(random, Table([corner, *map(heading, values)], rows), numbers_rows=False)


def weight_columns(random, dice, size):
    rows = [[v, *(faces.count(v) for faces in dice.values())] for v in range(1, size + 1)]
    header = [random.choice(["value", "face"]), *dice]
    return text_of(random, Table(header, rows, list(range(1, len(header))), has_room=False))


def set_typed(random, dice, size):
    form, comma = random.choice(["{}: {}", "{} = [{}]", "{}\t: {}"]), random.choice([" ", ", "])
    lines = [form.format(name, comma.join(map(str, faces))) for name, faces in dice.items()]
    return "\n".join([random.choice(TITLES[::3])] * random.randrange(2) + lines)


def set_in_brackets(random, dice, size):
    records = [{"name": name, "faces": faces, "price": 5} for name, faces in dice.items()]
    weights = {name: dict(Counter(faces)) for name, faces in dice.items()}
    return literal(
        random, random.choice([dice, list(dice.values()), records, weights, {"dice": dice}])
    )


def set_letters(random, dice, size):
    letters = "".join(name for _, name in sorted((f, name) for name in dice for f in dice[name]))
    return text_of(random, Table(None, [[random.choice([str, str.upper])(letters)]]))


SETS = {
    "rows": set_rows,
    "lists": set_lists,
    "columns": set_columns,
    "long": set_long,
    "rows of weights": weight_rows,
    "columns of weights": weight_columns,
    "typed": set_typed,
    "brackets": set_in_brackets,
    "letters": set_letters,
}


def game(random):
    """A layout, its text, and the row player's payoffs."""
    height, width = random.randint(2, 4), random.randint(2, 4)
    own = [[random.randint(-9, 9) for _ in range(width)] for _ in range(height)]
    total = random.choice([0, 0, 10])
    pairs = [(own[i][j], total - own[i][j]) for j in range(width) for i in range(height)]
    gambit = 'NFG 1 R "A game, of sorts" { "Row" "Column" }'
    first = random.randrange(2)
    named = [[NAMES[i], *own[i]] for i in range(height)]

    def lines(rows):
        return "".join(" ".join(map(str, row)) + "\n" for row in rows)

    def labels(count):
        return "{ " + " ".join(f'"{name}"' for name in NAMES[:count]) + " }"

    texts = {
        "plain": text_of(random, Table(None, own)),
        "named": text_of(random, Table(["", *NAMES[:width]], named, has_room=False), False),
        "header": text_of(random, Table(NAMES[:width], own, has_room=False)),
        "numbered": text_of(
            random, Table(list(range(first, first + width)), own, has_room=False), False
        ),
        "R": lines(
            [
                [f"[,{j + 1}]" for j in range(width)],
                *([f"[{i + 1},]", *own[i]] for i in range(height)),
            ]
        ),
        "R's code": f"A <- matrix(c({', '.join(str(a) for a, _ in pairs)}), nrow = {height})\n",
        "brackets": literal(random, own),
        "pairs": lines([f"({a}, {total - a})" for a in row] for row in own),
        "sizes": f"{height} {width}\n{lines(own)}",
        "lrs": random.choice(["\n", ""]).join(
            [f"{height} {width}\n", lines(own), lines([total - a for a in row] for row in own)]
        ),
        "Gambit": f"{gambit} {{ {height} {width} }}\n\n{lines(pairs)}",
        "Gambit's outcomes": f'{gambit}\n{{ {labels(height)}\n{labels(width)}\n}}\n""\n{{\n'
        + "".join(f'{{ "" {a}, {b} }}\n' for a, b in pairs)
        + f"}}\n{lines([range(1, len(pairs) + 1)])}",
    }
    layout = random.choice(sorted(texts))
    return layout, texts[layout], [[Fraction(a) for a in row] for row in own]


def pairings(random):
    """A layout, its text, and who beats whom."""
    names = NAMES[: random.randint(3, 4)]
    pairs = [random.choice([(a, b), (b, a)]) for a in names for b in names if a < b]
    matrix = [[a, *(int((a, b) in pairs) for b in names)] for a in names]
    scored = Table(["winner", "loser"], [list(pair) for pair in pairs])
    add_column(random, scored, "game", range(1, len(pairs) + 1))
    texts = {
        "sentences": "".join(f"{a} {random.choice(['beats', '>'])} {b}\n" for a, b in pairs),
        "pairs": text_of(random, Table(["winner", "loser"], [list(pair) for pair in pairs])),
        "pairs among columns": text_of(random, scored),
        "matrix": text_of(random, Table(["", *names], matrix, has_room=False), False),
        "brackets": literal(random, {a: [b for b in names if (a, b) in pairs] for a in names}),
    }
    layout = random.choice(sorted(texts))
    return layout, texts[layout], set(pairs)
