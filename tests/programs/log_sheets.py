"""Writes known rolls in many layouts."""

import json
from collections import Counter

from sheets import NAMES, Table, add_column, literal, text_of


def add_bookkeeping(random, table):
    count = len(table.rows)
    columns = {
        "session": [1 + 3 * i // count for i in range(count)],
        "game": [1 + i // 7 for i in range(count)],
        "round": [1 + i % 5 for i in range(count)],
        "id": random.sample(range(1000, 9999), count),
        "player_id": [101] * count,
        "date": [f"2024-03-{1 + i % 28:02}" for i in range(count)],
        "when": [f"{10 + i // 60}:{i % 60:02}" for i in range(count)],
        "modifier": [random.randrange(5) for _ in range(count)],
        "notes": [random.choice(["", "", "cocked", "fell off"]) for _ in range(count)],
    }
    for name in random.sample(sorted(columns), random.choice([0, 1, 1, 2])):
        add_column(random, table, name, columns[name])


def wrapped(items, width):
    return [items[start : start + width] for start in range(0, len(items), width)]


def log(random):
    """A layout, its text, and for each die its sides and counts."""
    layout = random.choice(sorted(LOGS))
    write, most_dice, sizes = LOGS[layout]
    sides, length = random.choice(sizes), random.choice([60, 100, 120, 200])
    weights = [1] * (sides - 1) + [random.choice([1, 1, 2])]
    dice = {
        name: random.choices(range(1, sides + 1), weights, k=length * (1 + sides // 12))
        for name in NAMES[: random.randint(1, most_dice)]
    }
    return layout, write(random, dice, sides), [Counter(rolls) for rolls in dice.values()]


def small_log(random):
    """A dozen numbered rolls of a large die or fewer, or a tally with as many rows."""
    rows = random.choice([3, 4, 5, 6, 6, 8, 10, 12])
    if random.random() < 0.7:
        layout, sides = "numbered rolls", random.choice([8, 10, 12, 20, 20, 30, 100])
        numbers = [random.randint(1, sides) for _ in range(rows)]
        counts = Counter(numbers)
    else:
        layout, rows = "small tally", rows + rows % 2
        counts = Counter(random.choices(range(1, rows + 1), k=random.choice([20, 30, 60, 90])))
        numbers = [counts[face] for face in range(1, rows + 1)]
    header = random.choice([None, None, ["number", "red"], ["", "x"]])
    table = Table(header, [list(row) for row in enumerate(numbers, 1)])
    return layout, text_of(random, table, numbers_rows=False), [counts]


def roll_list(random, dice, sides):
    width = random.choice([1, 1, 5, 10, 20, 1000])
    header = random.choice([None, ["roll"], ["result"]]) if width == 1 else None
    return text_of(random, Table(header, wrapped(dice["red"], width)))


def roll_columns(random, dice, sides):
    names = [random.choice(["red", "roll", "result"])] if len(dice) == 1 else list(dice)
    table = Table(names, [list(row) for row in zip(*dice.values(), strict=True)])
    table.summed = list(range(len(dice)))
    if len(dice) > 1 and random.random() < 0.3:
        add_column(random, table, random.choice(["sum", "both"]), map(sum, table.rows), False)
    add_bookkeeping(random, table)
    return text_of(random, table)


def roll_rows(random, dice, sides):
    rows = [[name, roll] for name, rolls in dice.items() for roll in rolls]
    header = [random.choice(["die", "colour", "name"]), random.choice(["result", "roll", "value"])]
    table = Table(header, rows, [1])
    if random.random() < 0.3:
        add_column(random, table, "sides", [sides] * len(rows))
    add_bookkeeping(random, table)
    return text_of(random, table)


def rolls_by_name(random, dice, sides):
    return text_of(random, Table(None, [[name, *rolls] for name, rolls in dice.items()]))


def digits(random, dice, sides):
    groups = wrapped("".join(map(str, dice["red"])), random.choice([2, 5, 10, 1000]))
    return text_of(random, Table(None, wrapped(groups, random.choice([1, 1, 6]))))


def tally(random, dice, sides):
    faces = list(range(1, sides + 1))
    counts = [[rolls.count(face) for face in faces] for rolls in dice.values()]
    names = [random.choice(["count", "Freq", "n", "throws"])] if len(dice) == 1 else list(dice)
    header = [random.choice(["face", "value", "roll", "number", "Var1"]), *names]
    table = Table(header, [list(row) for row in zip(faces, *counts, strict=True)])
    table.summed, table.has_room = list(range(1, len(header))), names[0] in ("count", "Freq", "n")
    if len(dice) == 1 and random.random() < 0.3:
        table = Table(header[::-1], [row[::-1] for row in table.rows], has_room=table.has_room)
    if random.random() < 0.25:
        table.header = None
    elif random.random() < 0.3:
        shares = [f"{100 * count / len(dice['red']):.1f}" for count in counts[0]]
        add_column(random, table, "percent", shares, False)
    return text_of(random, table)


def count_rows(random, dice, sides):
    faces = list(range(1, sides + 1))
    rows = [[name, *map(rolls.count, faces)] for name, rolls in dice.items()]
    corner = random.choice(["die", "name", "", None])
    heading = random.choice([str, "face {}".format]) if corner else str
    table = Table([corner, *map(heading, faces)], rows, list(range(1, sides + 1)))
    if corner is None:
        table = Table(faces, [row[1:] for row in rows])
    elif random.random() < 0.3:
        add_column(random, table, "total", [sum(row[1:]) for row in rows], False)
    return text_of(random, table, numbers_rows=bool(corner))


def log_in_brackets(random, dice, sides):
    counts = {name: dict(Counter(rolls).most_common()) for name, rolls in dice.items()}
    records = [{"die": name, "roll": roll} for name, rolls in dice.items() for roll in rolls]
    shapes = [dice, counts, records, {"title": "test", "rolls": records}]
    shapes += [dice["red"], counts["red"], {"rolls": dice["red"]}] * (len(dice) == 1)
    return literal(random, random.choice(shapes))


def chat(random, dice, sides):
    lines = []
    for number, rolls in enumerate(wrapped(dice["red"], random.randint(1, 4))):
        who, notation = random.choice(["moss", "fern"]), f"{len(rolls)}d{sides}"
        lines.append((number, who, notation, ", ".join(map(str, rolls)), sum(rolls)))
    form = random.choice(["{0}, {1}, {2} ({3})", "[12:{0:02}] {1} rolls {2}: [{3}] = {4}"])
    return "".join(form.format(*line) + "\n" for line in lines)


def printed(random, dice, sides):
    """A data frame, a vector or a table of counts, as R or pandas prints it."""
    rolls, faces = dice["red"], range(1, sides + 1)
    counts = Counter(rolls)
    frame = [["", *dice], *([i, *row] for i, row in enumerate(zip(*dice.values(), strict=True)))]
    shapes = [frame]
    if len(dice) == 1:
        shapes.append([[f"[{20 * i + 1}]", *row] for i, row in enumerate(wrapped(rolls, 20))])
        shapes.append(
            [
                ["rolls"],
                *(r for part in wrapped(faces, 13) for r in (part, [counts[f] for f in part])),
            ]
        )
        shapes.append([["roll"], *counts.most_common(), ["Name: count, dtype: int64"]])
    return "".join(" ".join(f"{cell:>4}" for cell in row) + "\n" for row in random.choice(shapes))


def tabletop(random, dice, sides):
    """The chat of Roll20, copied or saved, or Foundry's store. Some dice are not kept."""
    throws = wrapped(dice["red"], random.randint(1, 3))
    remark = random.choice(["", " (+2 when flanking)", " (3)", " for 1d4 rounds"])

    def copied(number, rolls):
        shown = "\n+\n".join(map(str, rolls))
        formula = f"{len(rolls)}d{sides}kh1+2{remark}"
        return f"Ana: rolling {formula}\n(\n{shown}\n)+2\n= {max(rolls) + 2}\nBo: nice"

    def saved(number, rolls):
        spans = "+".join(f"<span class=&quot;basicdiceroll&quot;>{roll}</span>" for roll in rolls)
        title = f"Rolling {len(rolls)}d{sides}+2[STR] = ({spans})+2"
        inline = f'<span class="inlinerollresult" title="{title}">9</span>'
        block = "".join(
            f'<div class="diceroll d{sides} dropped"><div class="didroll">{roll}</div></div>'
            for roll in rolls
        )
        shown = inline if number % 2 else block
        return f'<div class="message general"><span class="by">Ana:</span>{shown}</div>'

    def stored(number, rolls):
        die = {"class": "Die", "faces": sides, "results": [{"result": roll} for roll in rolls]}
        pool = {
            "class": "PoolTerm",
            "rolls": [{"terms": [die]}],
            "results": [{"result": sum(rolls)}],
        }
        roll = json.dumps({"class": "Roll", "terms": [random.choice([die, pool])]})
        field = random.choice([{"rolls": [roll]}, {"roll": roll}])
        message = json.dumps({"_id": f"m{number}", "speaker": {"alias": "Ana"}} | field)
        return "\n".join([message] * random.choice([1, 1, 2]))  # One that changes is stored again

    write = random.choice([copied, saved, stored])
    return "".join(write(number, rolls) + "\n" for number, rolls in enumerate(throws))


ALL = [4, 6, 6, 6, 8, 10, 12, 20]
LOGS = {
    "list": (roll_list, 1, ALL),
    "columns": (roll_columns, 3, ALL),
    "grouped": (roll_rows, 3, ALL),
    "named rows": (rolls_by_name, 3, ALL),
    "digits": (digits, 1, [6]),
    "tally": (tally, 3, [*ALL, 24]),
    "count rows": (count_rows, 4, ALL),
    "brackets": (log_in_brackets, 2, ALL),
    "chat": (chat, 1, ALL),
    "printed": (printed, 2, ALL),
    "tabletop": (tabletop, 1, ALL),
}
