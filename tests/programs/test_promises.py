"""What was released stays: every line of the API listing still holds.

To add new names to the listing, run ./run docs. Never remove a line from it.
"""

import json
import re
import tempfile
from pathlib import Path

from program import DATA, ROOT, kybos
from test_manual import commands

LISTING = DATA / "stored/api.txt"
SAMPLES = [
    "dist d2",
    "dist d(n) --set n=2..3",
    "throws d2 d2",
    "grid d2 d2",
    "same d2 d2",
    "roll d2",
    "simulate d2 --trials 99",
    "matrix rowett --trials 99",
    "reversal rowett --trials 99",
    "counter rowett --opponents 1",
    "contest rowett --trials 99",
    "orders rowett --trials 99",
    "game rowett --trials 99 --strategy uniform",
    "fair - --trials 99",
    "power --model d6 --bias 0.1",
    "relabel 2d6",
    "construct paley 3",
    "search cycle --dice 3 --faces 3",
    "census --faces 4 --max-value 4",
    "census --faces 4 --max-value 4 --trials 99",
    "random-dice multiset --faces 4 --trials 99",
    "catalog",
    "report rowett --trials 99",
]


def declarations():
    """A member has its type's name, and a field its place too, since braces fill them in order."""
    for header in sorted((ROOT / "lib/include/kybos").glob("*.hpp")):
        code = re.sub(r"//.*|#.*|\[\[nodiscard\]\]|public:", "", header.read_text())
        code = re.sub(r" private:.*?\n};", "};", code, flags=re.S)
        code = re.sub(r"(?<=\)) (const )?\{[^{}]*(\{[^{}]*\}[^{}]*)*\}", r" \1;", code)
        owner, place = "", 0
        for statement in code.split(";"):
            text = " ".join(re.sub(r"namespace [\w:]+ \{", "", statement).split())
            if text.startswith("}"):
                owner, text = "", text.lstrip("} ")
            if opened := re.match(r"(?:template <.*?> )?(?:struct|class) (\w+)[^{]*\{ ?", text):
                owner, place, text = opened[1], 0, text[opened.end() :]
            if owner and "(" not in text and not text.startswith(("enum ", "using ")):
                place += 1
                text = f"field {place}: {text}"
            if text:
                yield f"c++ {header.name} {owner}".rstrip() + f": {text}"


def options():
    for path, text in commands():
        for option in re.findall(r"^ {2,10}(--[a-z-]+)", text, re.M):
            yield f"option {' '.join(path)} {option}"


def columns():
    for sample in SAMPLES:
        with tempfile.TemporaryDirectory() as folder:
            kybos(*sample.split(), "--out", folder, input="1 2 3 4 5 6 " * 3, code=(0, 1))
            for path in sorted(Path(folder).rglob("*.csv")):
                names = path.read_text().splitlines()[0].split(",")
                for place, name in enumerate(names, 1):
                    yield f"column {sample.split()[0]} {path.relative_to(folder)} {place} {name}"


def described():
    """Every table and choice that a command declares, and the fields that say so."""
    description = json.loads(kybos("describe").stdout)
    for command in description["commands"]:
        yield from (f"describe command {field}" for field in command)
        for table in command["tables"] + command["part_tables"]:
            yield from (f"describe table {field}" for field in table)
            for place, name in enumerate(table["columns"], 1):
                yield f"table {command['name']}: {table['name']} {place} {name}"
            for name in table["extra_columns"]:
                yield f"table {command['name']}: {table['name']} with {table['extended_by']} {name}"
        for parameter in command["parameters"]:
            yield from (f"describe parameter {field}" for field in parameter)
            for choice in parameter["choices"]:
                yield f"choice {command['name']}: {parameter['name']} {choice}"


def dice():
    for entry in json.loads(kybos("catalog", "--format", "json").stdout)["sets"]:
        yield f"set {entry['name']} {entry['dice']}"


def listing():
    return list(dict.fromkeys([*declarations(), *options(), *columns(), *described(), *dice()]))


def test_the_listing_still_holds():
    promised = set(LISTING.read_text().splitlines())
    current = set(listing())
    # An enum may gain values at its end.
    shorter = {
        line[: comma.start()] + end
        for line in current
        if ": enum " in line
        for comma in re.finditer(", ", line)
        for end in (", }", " }")
    }
    assert not promised - current - shorter, "these were promised, and are gone"
    assert not current - promised, "these are new: ./run docs lists them"


if __name__ == "__main__":
    known = LISTING.read_text().splitlines() if LISTING.exists() else []
    LISTING.write_text("".join(f"{line}\n" for line in dict.fromkeys(known + listing())))
