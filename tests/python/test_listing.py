"""What was released stays: every line of the listing of the Python API still holds.

The listing is read from the stubs, which the build makes from the module. To add new names to it,
run this file with the package installed. Never remove a line from it.
"""

import ast
from pathlib import Path

import kybos

LISTING = Path(__file__).resolve().parents[1] / "data/stored/python_api.txt"


def names_in(body, prefix):
    """Each name, each argument with its place or as a keyword, and each default."""
    for node in body:
        if isinstance(node, ast.ClassDef):
            yield prefix + node.name
            yield from names_in(node.body, f"{prefix}{node.name}.")
        if not isinstance(node, ast.FunctionDef):
            continue
        name, arguments = prefix + node.name, node.args
        yield name
        if node.name.startswith("_") and node.name != "__init__":
            continue
        placed = [each.arg for each in arguments.args if each.arg != "self"]
        keywords = [each.arg for each in arguments.kwonlyargs]
        yield from (f"{name} argument {place} {each}" for place, each in enumerate(placed, 1))
        yield from (f"{name} keyword {each}" for each in keywords)
        defaults = [
            *zip(placed[::-1], arguments.defaults[::-1], strict=False),
            *zip(keywords, arguments.kw_defaults, strict=True),
        ]
        yield from (
            f"{name} default {each} {ast.unparse(value)}" for each, value in defaults if value
        )


def listing(stubs):
    files = {"kybos.": "__init__.pyi", "kybos.reports.": "reports.pyi"}
    return {
        line
        for prefix, file in files.items()
        for line in names_in(ast.parse((stubs / file).read_text()).body, prefix)
    }


def installed_listing():
    return listing(Path(kybos.__file__).parent / "_core")


def test_the_listing_still_holds():
    promised = set(LISTING.read_text().splitlines())
    assert not promised - installed_listing(), "these were promised, and are gone"
    assert not installed_listing() - promised, "these are new: run this file to list them"


if __name__ == "__main__":
    lines = set(LISTING.read_text().splitlines()) | installed_listing()
    LISTING.write_text("".join(f"{line}\n" for line in sorted(lines)))
