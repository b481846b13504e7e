"""The sim_* programs."""

import shutil
import subprocess
from fractions import Fraction
from pathlib import Path

import pytest
from program import BIN, DATA, SANITIZED, rows

pytestmark = pytest.mark.skipif(SANITIZED, reason="they are not built with sanitizers")
STUDIES = ["sim_sicherman", "sim_efron", "sim_multi_roll", "sim_two_dice"]


def study(name, *arguments, code=0):
    done = subprocess.run([BIN / name, *map(str, arguments)], capture_output=True, text=True)
    assert done.returncode == code, done.stderr
    return " ".join((done.stderr if code == 2 else done.stdout).split())


def tables(folder):
    return {path.name: rows(path.read_text()) for path in Path(folder).glob("*.csv")}


@pytest.mark.parametrize(
    ("name", "finding"),
    [
        ("sim_sicherman", "distance 0 from 2d6, and its rolls are consistent"),
        ("sim_efron", "'uniform' gains -1/36"),
        ("sim_multi_roll", "0.166667 in one round"),
        ("sim_two_dice", "Between Red and Green, Red takes the lead with 2 dice"),
    ],
)
def test_without_options_a_study_gives_the_released_columns_in_the_released_folder(name, finding):
    folder = Path("reports", name)
    shutil.copytree(DATA / "stored/studies-1" / name, folder)
    released = tables(folder)
    assert "use --force" in study(name, code=2)
    assert finding in study(name, "--force")
    for file, old_rows in released.items():
        new_rows = tables(folder)[file]
        assert len(new_rows) >= len(old_rows) > 0
        for old, new in zip(old_rows, new_rows, strict=False):
            assert list(new)[: len(old)] == list(old)
            assert next(iter(new.values())) == next(iter(old.values()))


@pytest.mark.parametrize("name", STUDIES)
def test_a_study_can_be_steered(name):
    said = study(name, "one", "--trials", "2e5", "--seed", 7, "--threads", 1)
    places = [said.index(part) for part in ("Question:", "Prediction:", "Measurement:", "Verdict:")]
    assert places == sorted(places) and "Verdict: Rolling is consistent" in said
    assert {(r["trials"], r["seed"]) for table in tables("one").values() for r in table} == {
        ("200000", "7")
    }
    for row in tables("one")["measurements.csv"]:
        assert float(row["low"]) < float(row["exact"]) < float(row["high"])
    assert Path("one/closing_in.svg").read_text() in Path("one/index.html").read_text()

    study(name, "two", "--trials", "200_000", "--seed", 7, "--threads", 2)
    assert tables("two") == tables("one")
    study(name, "two", "--trials", "2e5", "--seed", 8)
    one, two = ([r["estimate"] for r in tables(f)["measurements.csv"]] for f in ("one", "two"))
    assert one != two
    assert "Too few rolls" in study(name, "two", "--trials", 1)
    assert all(option in study(name, "--help") for option in ("--trials", "--seed", "--with"))


def test_the_study_of_random_dice_shows_three_known_results():
    said = study("sim_random_dice", "out", "--trials", "1e5", "--seed", 7)
    assert "Verdict: Rolling is consistent" in said and "Polymath" in said
    balanced, gaussian, four = tables("out")["random_dice.csv"]
    assert abs(float(balanced["simulated"]) - 1 / 4) < 0.01
    assert float(gaussian["high"]) < 0.01
    assert float(four["low"]) > 3 / 8
    assert {(r["trials"], r["seed"]) for r in tables("out")["shapes.csv"]} == {("100000", "7")}
    assert "--with" in study("sim_random_dice", "--with", "efron", code=2)


def test_every_strategy_meets_its_true_best_reply():
    study("sim_efron", "out", "--trials", "1e4")
    worst = {}
    for row in tables("out")["efron.csv"]:
        payoff = Fraction(row["payoff"]).limit_denominator(100)
        worst[row["strategy"]] = min(worst.get(row["strategy"], payoff), payoff)
    # Each die loses two rolls in three to the one before it.
    assert worst == {
        "optimal 1": 0,
        "optimal 2": 0,
        "uniform": Fraction(-1, 36),
        "always A": Fraction(-1, 3),
        "always C": Fraction(-1, 3),
    }


@pytest.mark.parametrize(
    ("name", "dice", "finding"),
    [
        ("sim_sicherman", "X: 1 2 2 3\nY: 1 3 3 5", "mine.X + mine.Y is at distance 0 from 2d4"),
        ("sim_sicherman", "X: 1 1\nY: 1 2", "mine.X + mine.Y is at distance 1/4 from 2d2"),
        ("sim_sicherman", "X: 1 2 4 5\nY: 1 2 3 3 4 5 5 6 7", "is at distance 0 from 2d6"),
        ("sim_efron", "P: 2 4 9\nQ: 1 6 8\nR: 3 5 7", "'always P' gains -1/9"),
        ("sim_multi_roll", "P: 1 3 5\nQ: 2 4 4", "Q's edge over P is 0.111111 in one round"),
        ("sim_two_dice", "P: 3\nQ: 0 4 4", "Between P and Q, P takes the lead with 2 dice"),
    ],
)
def test_a_study_takes_a_users_set(name, dice, finding):
    Path("mine.txt").write_text(dice)
    assert finding in study(name, "--with", "mine.txt", "--trials", "1e4")


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("sim_sicherman --with efron", "'efron' does not suit this study: it needs a pair"),
        ("sim_efron --with sicherman", "no die beats B"),
        ("sim_efron --with six-player", "at most 100 dice"),
        ("sim_multi_roll --with d6 --with d6", "needs a die that beats another"),
        ("sim_two_dice --with sicherman", "no winner changes"),
        ("sim_two_dice --with nowhere", "neither a file nor a set"),
        ("sim_efron --trials 0", "--trials must be at least 1"),
        ("sim_efron --seed 1.5", "--seed needs a whole number"),
        ("sim_efron --trails 5", "--trails"),
        ("sim_efron --max-rolls 1000", "the limit is 1000"),
    ],
)
def test_a_study_says_what_is_wrong_and_writes_nothing(line, message):
    assert message in study(*line.split(), code=2)
    assert not list(Path().iterdir())


def test_a_misprint_that_few_rolls_miss_is_not_called_consistent():
    said = study("sim_sicherman", "--trials", 100)
    assert "distance 1/12 from 2d6, and its rolls are too few to show it" in said


def test_a_file_without_names_needs_its_layout():
    Path("square.txt").write_text("2 1 3\n4 6 5\n9 8 7\n")
    job = ("sim_efron", "--with", "square.txt", "--trials", 99)
    assert "--layout rows: 3 dice with 3 faces, one in each row. D1: 2 1 3;" in study(*job, code=2)
    assert "gains -1/9" in study(*job, "--layout", "columns")


def test_a_study_never_replaces_its_input():
    Path("efron.csv").write_text("P,2,4,9\nQ,1,6,8\nR,3,5,7\n")
    job = ("sim_efron", ".", "--with", "efron.csv", "--trials", 99, "--force")
    assert "is an input" in study(*job, code=2)
