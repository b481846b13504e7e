"""The page's tables are the program's."""

import json
import math
from pathlib import Path

import pytest
from program import DATA, example_files, kybos, rows
from tool import link

COMMANDS = json.loads(kybos("describe").stdout)["commands"]


def references(file, column):
    return list(dict.fromkeys(row[column] for row in rows((DATA / file).read_text())))


EXPRESSIONS = references("notation.csv", "expression")
PROGRAMS = references("programs.csv", "program")
# The browser adds up dice with up to 40 sides in a way of its own.
SUMS = [f"{count}d{sides}" for sides in range(2, 43) for count in (3, 61)]


def run_in_page(tool, command, expressions, **arguments):
    tool.open(link(f"command/{command}", rolls=expressions, **arguments))
    tool.button("Run").click()
    tool.reaches("answered", seconds=600)


@pytest.mark.parametrize("expressions", [EXPRESSIONS, SUMS, *([each] for each in PROGRAMS)])
def test_exact_tables_and_seeded_counts(tool, expressions):
    run_in_page(tool, "dist", expressions, exact="yes")
    tool.agrees_with_program_on("distribution")
    run_in_page(tool, "simulate", expressions, trials="70000", seed="11", exact="yes")
    tool.agrees_with_program_on("counts")


@pytest.mark.parametrize(
    ("command", "arguments", "table"),
    [
        ("simulate", {"rolls": ["3d6!", "d20"], "trials": "3e8"}, "counts"),
        ("matrix", {"set": "efron", "rounds": "3", "trials": "3e7"}, "pairs"),
        ("orders", {"set": "grime", "trials": "2e7"}, "orders"),
        ("random-dice", {"model": "sequence", "faces": "50", "trials": "2e6"}, "shapes"),
    ],
)
def test_all_cores_share_a_long_simulation(tool, command, arguments, table):
    tool.page.add_init_script(
        """Object.defineProperty(navigator, "hardwareConcurrency", {value: 3});
        window.shares = new Set();
        const post = Worker.prototype.postMessage;
        Worker.prototype.postMessage = function (call) {
            if (call.request?.share) shares.add(call.request.share.index);
            post.call(this, call);
        };"""
    )
    tool.open(link(f"command/{command}", seed="5", **arguments))
    tool.button("Run").click()
    tool.reaches("answered")
    assert tool.page.evaluate("[...shares].sort()") == [0, 1, 2]
    tool.agrees_with_program_on(table)


@pytest.mark.parametrize("model", ["multiset", "sequence", "uniform", "gaussian", "free"])
def test_random_dice_have_the_programs_counts(tool, model):
    arguments = {"model": model, "faces": "5,300", "dice": "4", "trials": "2e4", "seed": "1"}
    tool.open(link("command/random-dice", **arguments)).button("Run").click()
    tool.reaches("answered")
    tool.agrees_with_program_on("shapes")


def make_search_repeatable(tool):
    """As docs/searching.md says to. Otherwise threads and the clock decide what is found."""
    tool.page.get_by_text("More options").click()
    tool.field("Threads").fill("1")
    tool.field("Seed").fill("1")
    if tool.field("Sweeps").count() > 0:
        tool.field("Sweeps").fill("50000")


def test_workers_race_in_a_search_without_a_seed(tool):
    tool.open(link("command/search-players")).button("Run").click()
    tool.reaches("answered", seconds=120)
    (summary,) = rows(tool.download("summary.csv").decode())
    assert summary["wrong_pairs"] == "0" and float(summary["least_win"]) > 0.5
    assert "--seed" in tool.command_line()


@pytest.mark.parametrize("command", COMMANDS, ids=lambda command: command["name"])
def test_every_command_has_a_form_that_runs_its_example(tool, command, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    example_files()
    tool.open().go("All commands")
    tool.go(command["name"])
    files = [word for word in command["example"].split() if Path(word).is_file()]
    for place, file in enumerate(files):
        if place > 0:
            tool.button("Add another").first.click()
        tool.page.locator("input[type=file]").nth(place).set_input_files(file)
        tool.page.get_by_text(f"{file} (").wait_for()
    if command["name"].startswith("search"):
        make_search_repeatable(tool)
    tool.button("Run").click()
    tool.reaches("answered", seconds=120)

    if "dice.txt" in tool.command_line():
        Path("dice.txt").write_bytes(tool.download("Download dice.txt"))
    first_file = tool.answer.locator(".files button").first.text_content()
    tool.agrees_with_program_on(first_file.removesuffix(".csv"))


@pytest.mark.parametrize(
    ("command", "arguments", "table"),
    [
        ("simulate", {"rolls": "d100000", "trials": "5e5", "seed": "1"}, "test"),
        ("simulate", {"rolls": "d20000", "trials": "1e6", "seed": "1"}, "test"),
        ("simulate", {"rolls": "2d6", "against": "d11+1", "trials": "1e6", "seed": "1"}, "test"),
        ("fair", {"counts": "500020000,499980000", "seed": "1"}, "tests"),
        ("fair", {"counts": "4,3,5,2,1,7,0,2,4,4,3,5", "seed": "1"}, "tests"),
        ("power", {"model": "d1000", "bias": "0.001"}, "power"),
    ],
)
def test_statistics_at_their_extremes(tool, command, arguments, table):
    tool.open(link(f"command/{command}", **arguments)).button("Run").click()
    tool.reaches("answered")
    tool.agrees_with_program_on(table)


def test_a_walk_whose_states_all_reach_each_other(tool):
    """Eigen reorders its states, with 32-bit indices. Each side is as likely as the next."""
    walk = """x = 20; y = 20; while min(x, y) > 0 and max(x, y) < 40 {
      s = d4; x = x + (s == 1) - (s == 2); y = y + (s == 3) - (s == 4) } x == 40"""
    run_in_page(tool, "dist", walk)
    tool.shows("is true with chance 25.00%")


def test_a_p_value_of_many_thin_bins(tool, tmp_path, monkeypatch):
    """Boost.Math gives NaN here if it trusts Emscripten's long double."""
    chances = [math.exp(-5) * 5**count / math.factorial(count) for count in range(25)]
    counts = [count for count, chance in enumerate(chances) for _ in range(round(1e5 * chance))]
    counts = (counts + [5] * 100)[:100_000]
    counts[50_000] += 500_000 - sum(counts)
    monkeypatch.chdir(tmp_path)
    lines = [f"{face},{count}" for face, count in enumerate(counts, 1)]
    Path("tally.csv").write_text("\n".join(["face,count", *lines]))
    tool.open(link("fair", model="d100000"))
    tool.page.locator("input[type=file]").set_input_files("tally.csv")
    tool.reaches("answered")
    tool.agrees_with_program_on("tests")
