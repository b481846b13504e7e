"""An answer that is cut off never passes for a whole one."""

import html
import math
import re
from fractions import Fraction
from pathlib import Path

import pytest
from program import SANITIZED, column, kybos, table

WAIT = "n=1; while d10000>1 {n=n+1} n"
PETERSBURG = "n=1; while 1 {n=n*2; if d2==1 {break}} n"
# Both are d6!, which ties with itself with the chance 1/7.
TWINS = ("t=0; while 1 {r=d6; t=t+r; if r<6 {break}} t", "t=0; while d6==6 {t=t+6} t+d5")


def said(*arguments):
    return " ".join(kybos(*arguments).stdout.split())


def is_right_to_its_digits(text, truth):
    return abs(Fraction(text) - truth) <= Fraction(1, 10 ** len(text.partition(".")[2]))


def test_exploding_dice_have_their_whole_mean_and_variance():
    summary = table("dist", "d6!>=2", "d2!", "--table", "summary", "--exact")
    assert [(row["mean"], row["variance"], row["max"]) for row in summary] == [
        ("21", "490", ""),
        ("3", "8", ""),
    ]
    assert float(column("probability", "dist", "d2! >= 21")[1]) == 1 / 1024
    assert column("outcome", "dist", "d2! >= 21", "--depth", 9) == ["0"]


@pytest.mark.parametrize(
    "command", ["matrix", "contest", "orders", "game", "reversal --max-dice 1"]
)
def test_a_set_with_a_long_wait_is_refused_only_in_fractions(command):
    kybos(*command.split(), WAIT, 5000)
    refusal = kybos(*command.split(), WAIT, 5000, "--arithmetic", "exact", code=3)
    assert "--arithmetic float" in refusal.stderr


def test_one_long_wait_beats_another():
    waits = [f"n=1; while d{sides}>1 {{n=n+1}} n" for sides in (4096, 8192)]
    (pair,) = table("matrix", *waits, "--table", "pairs")
    assert float(pair["win"]) == pytest.approx(4095 / 12287, abs=1e-10)


def test_a_roll_beyond_the_list_is_still_a_roll():
    Path("waits.csv").write_text("roll\n20000\n5\n9000\n")
    assert column("verdict", "fair", "waits.csv", "--model", WAIT) == ["consistent"]
    Path("waits.csv").write_text("roll\n20000\n0\n9000\n")
    assert "not a face" in kybos("fair", "waits.csv", "--model", WAIT, code=2).stderr


def test_a_verdict_that_the_bounds_do_not_settle_is_undecided():
    (pair,) = table("matrix", *TWINS, "--table", "pairs")
    assert pair["winner"] == "undecided"
    assert is_right_to_its_digits(pair["win"], Fraction(3, 7)) and len(pair["win"]) > 10
    (turns,) = table("orders", *TWINS, "--table", "summary")
    assert [turns[f"{kind}_fair"] for kind in ("first", "place", "order")] == ["undecided"] * 3
    assert column("same", "same", *TWINS) == ["undecided"]
    assert column("row_strategies", "game", *TWINS, "--table", "summary") == [""]
    for command in ("matrix", "orders", "game", "reversal", "contest"):
        assert "undecided" in said(command, *TWINS), command
    assert column("winner", "matrix", "d6!", "d4!", "--table", "pairs") == ["d6!"]


def test_what_is_not_known_is_left_empty():
    (summary,) = table("dist", PETERSBURG, "--table", "summary")
    assert [summary[key] for key in ("mean", "variance", "sd", "min", "max")] == [
        *[""] * 3,
        "2",
        "",
    ]
    (falling,) = table("dist", "n=0; while d2==1 {n=n-1} n", "--table", "summary")
    assert (falling["mean"], falling["min"], falling["max"]) == ("-1", "", "0")


def test_a_chance_below_the_tail_is_not_zero():
    assert "with chance less than" in said("dist", "d6! >= 400")
    assert "with chance less than" in said("dist", PETERSBURG + " > 1000000000000000")


def test_what_is_written_as_a_fraction_stays_as_the_tail_shrinks():
    program = "n = d6; m = n; while 1 { n = n + d6; if d2 == 1 { break } } (m, n)"
    rough, fine = (
        {row["outcome"]: row["probability"] for row in table("dist", program, "--exact", *tail)}
        for tail in (("--tail", 0.01), ())
    )
    exact = {outcome: chance for outcome, chance in rough.items() if "/" in chance}
    assert len(exact) > 50 and exact.items() <= fine.items()


def test_a_sweep_of_labels_is_whole_or_says_that_it_is_cut():
    program = 'if d20 >= dc then "hit" else "miss"'
    view = said("dist", program, "--set", "dc=10..30")
    assert "20 5.00% 95.00% 21 0% 100%" in view and "30 0% 100%" in view
    assert "more rows" in said("dist", program, "--set", "dc=1..300")
    assert "30 1.5 30" in said("dist", "(d2, dc)", "--set", "dc=10..30")


def test_a_heat_map_tells_nearly_from_always_and_from_never():
    kybos("matrix", "d{0:3,2:9997}", 1, 9, "--out", "out")
    texts = re.findall(r">([^< ]*%)<", Path("out/matrix.svg").read_text())
    assert sorted(map(html.unescape, texts)) == ["0%", "0%", "100%", "100%", "<0.1%", ">99.9%"]


def test_the_interval_of_a_payoff_allows_for_a_prize_that_never_came():
    Path("lottery.csv").write_text("0\n1000000\n")
    job = ("game", "--payoff", "lottery.csv", "--strategy", "999999,1", "--trials", 1000)
    played = table(*job, "--seed", 1, "--table", "play")
    assert any(float(row["simulated_payoff"]) == 0 and float(row["payoff"]) == 1 for row in played)
    assert all(float(row["low"]) <= float(row["payoff"]) <= float(row["high"]) for row in played)


@pytest.mark.skipif(SANITIZED, reason="hundreds of runs")
def test_fair_fails_a_fair_die_no_more_often_than_alpha_says():
    """Two families would fail 36% of the logs, and the bound is 3.3 deviations above 20%."""
    logs, alpha = 300, 0.2
    rolls = column("outcome", "roll", "d4", "--times", 400 * logs, "--seed", 1)
    options = ("fair", "-", "--model", "d4", "--alpha", alpha, "--check", "--seed", 1)
    failed = sum(
        kybos(*options, input="\n".join(rolls[400 * i : 400 * (i + 1)]), code=(0, 1)).returncode
        for i in range(logs)
    )
    assert 0 < failed <= logs * alpha + 3.3 * math.sqrt(logs * alpha * (1 - alpha))


def test_fractions_rule_out_floating_point():
    assert "no fractions" in kybos("dist", "d6", "--exact", "--arithmetic", "float", code=2).stderr
    assert "auto, exact or float" in kybos("dist", "d6", "--arithmetic", "fast", code=2).stderr
    job = ("dist", "d2", "--exact", "--arithmetic", "auto")
    assert column("probability", *job) == ["1/2", "1/2"]


def test_a_summary_says_how_right_it_is():
    rolls = ("d6", "d6!", "d6! - d6!", "max(d6!, d6!)", PETERSBURG, 'if d2 == 1 then "a" else "b"')
    summary = table("dist", *rolls, "--table", "summary")
    assert [(row["method"], row["error"] == "0", row["mean_error"][:1]) for row in summary[:3]] == [
        ("exact", True, "0"),
        ("exact", True, "0"),
        ("bounded", False, "0"),
    ]
    assert summary[3]["method"] == "bounded" and 0 < float(summary[3]["mean_error"]) < 1e-6
    assert [row["mean_error"] for row in summary[4:]] == ["", ""]
    (swept,) = table("dist", "(n)d6", "--set", "n=1", "--table", "summary")
    assert list(swept)[-5:] == ["max", "n", "method", "error", "mean_error"]


@pytest.mark.parametrize("tail", [1e-2, 1e-5, 1e-12, 1e-15, 1e-17, 1e-30])
def test_the_errors_cover_the_numbers_as_they_are_written(tail):
    """For two waits for heads, P(a - b = k) is 2^-|k| / 3, and the higher has the mean 8/3."""
    waits = "a=1; while d2==1 {a=a+1} b=1; while d2==1 {b=b+1} "
    (summary,) = table("dist", waits + "a - b", "--tail", tail, "--table", "summary")
    error = Fraction(summary["error"])
    assert 0 < error < max(11 * tail, 1e-15)

    def at_least(k):
        return Fraction(2, 3) / 2**k if k > 0 else 1 - at_least(1 - k)

    for row in table("dist", waits + "a - b", "--tail", tail):
        k = int(row["outcome"])
        assert abs(Fraction(row["probability"]) - Fraction(1, 3 * 2 ** abs(k))) <= error
        assert abs(Fraction(row["at_least"]) - at_least(k)) <= error
        assert abs(Fraction(row["at_most"]) - at_least(-k)) <= error

    # d2! is 2 * wait - 1.
    (higher,) = table("dist", "max(d2!, d2!)", "--tail", tail, "--table", "summary")
    assert bool(higher["mean"]) == bool(higher["mean_error"])
    if higher["mean"]:
        assert abs(Fraction(higher["mean"]) - Fraction(13, 3)) <= Fraction(higher["mean_error"])
        assert is_right_to_its_digits(higher["mean"], Fraction(13, 3))


def test_a_bounded_model_is_tested_unless_it_says_next_to_nothing():
    walk = "n=0; while d6>1 {n=n+d3-2} n"
    job = ("simulate", walk, "--trials", 1e6, "--seed", 1)
    assert column("verdict", *job, "--tail", 1e-3) == ["consistent"]
    assert column("verdict", *job, "--tail", 1e-3, "--against", walk.replace("d6", "d5")) == [
        "rejected"
    ]
    rough = (*job, "--tail", 0.1)
    assert "made no test" in kybos(*rough).stderr
    assert column("exact_mean", *rough, "--table", "summary") == ["0"]


def test_a_simulation_gives_its_mean_with_an_interval():
    job = ("--trials", 1e6, "--seed", 1, "--table")
    rolls = ("3d6", "d6!", "n=1; while d20>1 {n=n+1} n")
    for row, mean in zip(table("simulate", *rolls, *job, "summary"), (10.5, 4.2, 20), strict=True):
        low, high = float(row["low"]), float(row["high"])
        assert low < float(row["exact_mean"]) == mean < high
        assert high - low == pytest.approx(2 * 3.8906 * float(row["sd"]) / 1000, rel=0.02)
    label, pair = table("simulate", 'if d2 == 1 then "a" else "b"', "(d2, d4)", *job, "summary")
    assert label["mean"] == pair["mean"] == "" and pair["trials"] == "1000000"
    assert column("exact_mean", "simulate", "(d2, d4)", *job, "parts") == ["1.5", "2.5"]
    (wild,) = table("simulate", "n=1; while d3==1 {n=n*3} n", *job, "summary")
    assert wild["low"] and not wild["high"]
    kybos("simulate", "50d6kh20", "--max-work", 10, *job[:-1], "--out", "out")
    assert "with a 99.99% interval from" in Path("out/index.html").read_text()


def test_commands_on_faces_take_floats_too():
    assert "wins 15 " in kybos("grid", "d6", "d6", "--arithmetic", "float").stdout
    counts = ["fair", "--counts", "42,35,47,37,43,36", "--seed", 1]
    assert column("verdict", *counts, "--arithmetic", "float") == ["consistent"]


def test_names_that_feed_each_other_give_a_mean_no_upper_end():
    fibonacci = "x = 1; y = 1; while d10 > 3 { t = x + y; x = y; y = t } x"
    (row,) = table("simulate", fibonacci, "--trials", 1000, "--seed", 1, "--table", "summary")
    assert row["high"] == ""


def test_simulate_gives_a_mean_where_it_does_not_wait_for_a_model():
    fight = (
        "a = 3000; b = 3000; while a > 0 and b > 0"
        " { if d2 == 1 { a = a - d3 } else { b = b - d3 } } a > 0"
    )
    (row,) = table("simulate", fight, "--trials", 1000, "--seed", 1, "--table", "summary")
    assert row["exact_mean"] == ""
    assert float(row["low"]) < 0.5 < float(row["high"])
