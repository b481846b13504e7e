"""Each command, from the arguments to the tables."""

import json
from fractions import Fraction

import pytest
from program import DATA, SANITIZED, column, kybos, rows, table


def test_dist_gives_decimals_or_fractions():
    assert table("dist", "2d6", "--exact")[1] == {
        "expression": "2d6",
        "outcome": "3",
        "probability": "1/18",
        "at_least": "35/36",
        "at_most": "1/12",
    }
    assert float(column("probability", "dist", "2d6")[1]) == 1 / 18
    assert column("outcome", "dist", "-d2", "--5") == ["-2", "-1", "5"]
    summary = json.loads(kybos("dist", "3d6", "--format", "json").stdout)["summary"][0]
    assert (summary["total"], summary["mean"], summary["variance"]) == (216, 10.5, 8.75)


def test_a_sweep_is_one_tidy_table():
    swept = table("dist", "(n)d6+b", "--set", "n=1..2", "--set", "b=0,5", "--table", "summary")
    assert [(row["n"], row["b"], row["mean"]) for row in swept] == [
        ("1", "0", "3.5"),
        ("1", "5", "8.5"),
        ("2", "0", "7"),
        ("2", "5", "12"),
    ]


def test_tails_are_folded_on_screen_only():
    assert len(kybos("dist", "100d6").stdout.splitlines()) < 65
    assert len(table("dist", "100d6")) == 501


def test_a_depth_is_stated_with_the_roll():
    assert "up to 2 times in a row" in " ".join(kybos("dist", "d4!", "--depth", 2).stdout.split())


@pytest.mark.parametrize(
    ("first", "second", "expected"),
    [
        ("d6", "d6", "2+6 3+5 4+4 5+3 6+2"),
        ("d{1,2,2,3,3,4}", "d{1,3,4,5,6,8}", "2+6 2+6 3+5 3+5 4+4"),
    ],
)
def test_the_spoj_throws(first, second, expected):
    throws = table("throws", first, second, "--sum", 8)
    assert " ".join(f"{row['first']}+{row['second']}" for row in throws) == expected
    assert len(table("throws", first, second)) == 36


def test_sicherman_is_consistent_with_2d6_and_the_misprint_is_not():
    assert table("same", "2d6", "sicherman.A+sicherman.B") == [{"same": "true", "distance": "0"}]
    options = ("--against", "2d6", "--trials", "1_000_000", "--seed", 1)
    assert column("verdict", "simulate", "sicherman.A+sicherman.B", *options) == ["consistent"]
    misprint = ("simulate", "d{1,2,2,3,2,4}+sicherman.B", *options)
    assert column("verdict", *misprint) == column("verdict", *misprint, "--check", code=1)
    assert column("verdict", *misprint) == ["rejected"]


def test_a_drawn_seed_repeats_the_run():
    first = table("simulate", "3d6", "--trials", "1e5")
    assert table("simulate", "3d6", "--trials", "1e5", "--seed", first[0]["seed"]) == first
    assert len(kybos("roll", "d6", "--times", 7).stdout.split()) == 7


def test_simulate_counts_where_the_exact_answer_is_out_of_reach():
    job = ("simulate", "d100000*d100000 > 100", "--trials", 1000, "--seed", 1)
    assert "made no test" in kybos(*job).stderr
    assert column("p_value", *job) == [""]
    assert all(row["low"] and not row["expected"] for row in table(*job, "--table", "counts"))


def test_the_edge_grows_over_ten_rounds_and_reverses_with_two_dice():
    played = ("--trials", "1e5", "--seed", 1, "--exact")
    one, ten = (table("matrix", "rowett", "--rounds", rounds, *played)[0] for rounds in (1, 10))
    edges = [Fraction(row["loss"]) - Fraction(row["win"]) for row in (one, ten)]
    assert edges[0] == Fraction(1, 6) and edges[1] > 2 * edges[0]
    assert float(ten["low"]) < Fraction(ten["win"]) < float(ten["high"])
    assert column("winner", "reversal", "rowett", "--max-dice", 2, *played) == (
        ["Green", "Red", "Blue", "Red", "Blue", "Green"]
    )


def test_any_expressions_are_a_set():
    assert column("win", "matrix", "2d6", "d12", "--exact") == ["1/2"]
    assert column("winner", "matrix", "d6", "d6") == [""]
    assert column("outright", "contest", "d2", "d2", "d2", "--exact") == ["1/8"] * 3
    assert column("probability", "game", "4d6kh3", "3d6") == ["1", "0", "1", "0"]


def test_games():
    assert column("win", "game", "efron", "--table", "replies", "--exact") == ["2/3"] * 4
    uniform = table("game", "efron", "--strategy", "uniform", "--table", "summary", "--exact")
    assert (uniform[0]["value"], uniform[0]["exploitability"]) == ("0", "1/36")
    morra = {"input": ",one,two\none,2,-3\ntwo,-3,4\n"}
    assert column("probability", "game", "--payoff", "-", "--exact", **morra)[:2] == [
        "7/12",
        "5/12",
    ]
    played = table(
        "game", "--payoff", "-", "--trials", "1e6", "--seed", 1, "--table", "play", **morra
    )
    assert float(played[0]["low"]) < -1 / 12 < float(played[0]["high"])
    assert column("value", "game", "d6", "--against", "d4", "--table", "summary", "--exact") == [
        "1/3"
    ]


def test_commands_chain():
    dice = kybos("construct", "paley", 7, "--format", "csv").stdout
    assert column(
        "answered", "counter", "-", "--opponents", 2, "--table", "summary", input=dice
    ) == ["21"]
    dice = kybos("construct", "cycle", 3, "--format", "csv").stdout
    assert (
        0.6179
        < float(column("least_win", "matrix", "-", "--table", "cycles", input=dice)[0])
        < 0.6181
    )


def test_fair():
    tests = table("fair", DATA / "rolls/long.csv")
    assert [
        (row["die"], round(float(row["statistic"]), 6), row["df"], row["verdict"]) for row in tests
    ] == [
        ("red", 2.8, "5", "consistent"),
        ("blue", 48.4, "5", "rejected"),
    ]
    assert float(tests[1]["effect"]) == pytest.approx(((48.4 - 5) / 180) ** 0.5)
    assert column("off", "fair", "--counts", "37,19,16,19,28,61", "--table", "faces")[5] == "true"
    counting = {"input": "1,2,3,4,5,6," * 50}
    assert column("verdict", "fair", "-", **counting) == ["consistent"]
    assert column("verdict", "fair", "-", "--table", "serial", "--check", code=1, **counting) == [
        "rejected"
    ]
    assert column("rolls", "power", "--model", "d20", "--actual", "d{1..10:11,11..20:9}") == [
        "2056"
    ]


@pytest.mark.parametrize("seed", [146, 236, 281, 486])
def test_rare_outcomes_do_not_reject_a_true_model(seed):
    kybos("simulate", "d300==n", "--set", "n=1..300", "--trials", 1500, "--seed", seed, "--check")


def test_too_few_random_tallies_for_the_level_are_pointed_out():
    job = ("fair", "--counts", "90,2,2,2,2,2", "--table", "tests")
    assert "Raise --trials to 1e+07" in kybos(*job, "--alpha", 1e-6).stderr
    assert "--trials" not in kybos(*job).stderr


def test_a_class_has_one_kind_of_die():
    sheet = "Amy,Ben,Cara,Dev,Eve\n6,7,5,1,6\n2,3,6,4,5\n1,1,2,2,3\n3,5,1,3,2\n"
    done = kybos("fair", "-", "--format", "csv", input=sheet)
    assert [row["model"] for row in rows(done.stdout)] == ["d6", "d8", "d6", "d6", "d6"]
    assert "but Ben as d8" in done.stderr


def test_a_failed_search_says_why():
    impossible = ("search", "cycle", "--dice", 2, "--faces", 6, "--table", "summary")
    assert column("status", *impossible, code=1) == ["impossible"]
    late = ("search", "players", 5, "--faces", 3, "--time", 0.2, "--table", "summary")
    assert column("status", *late, code=1) == ["out of time"]


def test_a_sampled_census_holds_the_true_counts():
    kind = ("census", "--faces", 6, "--max-value", 6, "--sum", 21)
    found = table(*kind, "--trials", "1e5", "--seed", 1)[0]
    for name, count in (("tied_pairs", 125), ("cycles", 577)):
        low, middle, high = (float(found[name + end]) for end in ("_low", "", "_high"))
        assert 0.9 * count < low < count < high < 1.1 * count and low < middle < high


@pytest.mark.skipif(SANITIZED, reason="the searches would run out of time")
@pytest.mark.parametrize("name", ["four-player", "paley-23x7", "paley-43x9"])
def test_the_command_of_a_record_finds_it_again(name):
    (source,) = (row["source"] for row in table("catalog") if row["name"] == name)
    assert table(*source.split()[1:]) == table("catalog", name)
