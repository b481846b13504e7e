"""Limits hold, and easy jobs pass them. The longer check in tests/limits times them."""

import math
import random
import subprocess
from fractions import Fraction
from pathlib import Path

import pytest
from program import KYBOS, SANITIZED, column, kybos, rows, table

unless_sanitized = pytest.mark.skipif(SANITIZED, reason="sanitizers take memory and time")


def measured(*arguments):
    """The run, and its peak in bytes. GNU time keeps Python's own memory out of it."""
    command = ["/usr/bin/time", "-f", "%M", KYBOS, *arguments]
    done = subprocess.run(command, capture_output=True, text=True)
    return done, 1024 * int(done.stderr.split()[-1])


def within_50_megabytes(*arguments):
    done, peak = measured(*arguments, "--max-memory", "50M")
    assert peak <= 1.5 * 50e6 + measured("dist", "d6")[1]
    return done


@unless_sanitized
@pytest.mark.parametrize(
    ("roll", "mean"),
    [("(d800)d6", 400.5 * 3.5), ("d(d3000)", (1500.5 + 1) / 2), ("(d500)d10", 250.5 * 5.5)],
)
def test_a_mixture_holds_only_its_sum(roll, mean):
    done = within_50_megabytes("dist", roll, "--table", "summary", "--format", "csv")
    assert float(rows(done.stdout)[0]["mean"]) == mean


@unless_sanitized
@pytest.mark.parametrize(
    "line",
    [
        "dist 2000d6+n --set n=1..20",
        "dist max(4000d6,min(4000d6,max(4000d6,4000d6)))",
        "matrix 4000d6 4000d6+1 4000d6+2 4000d6+3",
        "simulate d100000+n --set n=1..20 --trials 1e6 --seed 1",
        "roll d6 --times 5e6",
    ],
)
def test_what_is_alive_at_once_is_counted(line):
    done = within_50_megabytes(*line.split())
    assert done.returncode == 3 and "this needs about" in done.stderr


@unless_sanitized
def test_memory_that_no_estimate_covers_is_measured():
    # Each of these dice is small, but there are many.
    Path("set").write_text("".join(f"D{i}: 2d6kh1+{i}\n" for i in range(90_000)))
    done = within_50_megabytes("matrix", "set")
    assert done.returncode == 3 and "--max-memory" in done.stderr


@pytest.mark.parametrize(
    ("line", "limit"),
    [
        ("dist d8000*d8000", 2e9),
        ("dist 10000d20kh5000", 6e10),
        ("dist 10000d20dh10dl10", 6e10),
        ("dist d(d100000)", 6e10),
        ("relabel 30d12", 6e10),
        ("contest efron --rounds 10000", 6e10),
    ],
)
def test_a_hopeless_job_is_refused_by_its_estimate(line, limit):
    """A job that only ran into its limit would need about that limit."""
    message = kybos(*line.split(), "--max-work", limit, code=3).stderr
    assert float(message.split("this needs ")[1].split()[0]) > 1.1 * limit


def test_a_hopeless_count_is_refused_before_its_matrix_is_made():
    Path("set").write_text("".join(f"D{i}: {i} {i + 5} {i % 7}\n" for i in range(3000)))
    job = ("counter", "set", "--opponents", 5, "--table", "summary")
    # The matrix would not fit.
    assert "--max-work" in kybos(*job, "--max-memory", "200M", code=3).stderr


@unless_sanitized
@pytest.mark.parametrize("roll", ["(n)d6", "(n)d20"])
def test_a_hopeless_sweep_is_refused_before_its_dearest_roll(roll):
    done, peak = measured("dist", roll, "--set", "n=1..10000")
    # The last roll alone, 10000d6, has 50,001 counts of some 2,500 bytes.
    assert done.returncode == 3 and peak < 120e6


def test_the_parts_of_a_command_share_one_limit():
    limit = ("--table", "summary", "--max-work", 2e7)
    kybos("dist", "500d6", *limit)
    kybos("dist", *(f"500d6+{n}" for n in range(100)), *limit, code=3)


def test_a_few_dear_values_do_not_condemn_the_rest():
    limit = ("--table", "summary", "--max-work", 2e9, "--max-memory", "200M")
    assert len(table("dist", "(3000/n)d6", "--set", "n=1..3000", *limit)) == 3000
    kybos("dist", "x = d2000; if x > 1997 then (x)d6 else 0", *limit)


def test_a_contest_of_two_hundred_rounds():
    shares = table("contest", "efron", "--rounds", 200, "--exact")
    assert sum(Fraction(row["shared"]) for row in shares) == 1
    # With two dice, each round is won with chance 2/3 or lost.
    wins = sum(math.comb(200, won) * 2**won for won in range(101, 201))
    pair = column("outright", "contest", "efron.A", "efron.B", "--rounds", 200, "--exact")
    assert Fraction(pair[0]) == Fraction(wins, 3**200)


@unless_sanitized
def test_a_class_of_ten_is_less_than_a_second_of_work():
    chance = random.Random(1)
    lines = [f"p{i % 10}x,{chance.randint(1, 6)}\n" for i in range(700)]
    Path("log").write_text("die,result\n" + "".join(lines))
    assert column("rolls", "fair", "log", "--max-work", 1e9) == ["70"] * 10
