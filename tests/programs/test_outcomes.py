"""Decimals, mixtures and records, through the program's formats and saved runs."""

import json

from program import column, kybos, table

ROLLS = ["d6! * 0.5", 'd{"3", 3, -0.25}', '(hp: d2 * 1.5, kind: d{"a", "b"})']


def test_json_tells_a_label_from_a_number():
    rows = json.loads(kybos("dist", ROLLS[1], "--format", "json", "--exact").stdout)["counts"]
    assert [row["outcome"] for row in rows] == ["3", -0.25, 3]


def test_decimals_get_a_decimal_comma():
    lines = kybos("dist", "d2 * -0.5", "--format", "csv", "--decimal-comma").stdout.splitlines()
    assert [line.split(";")[1] for line in lines] == ["outcome", "-1", "-0,5"]


def test_the_denominator_may_change_within_a_sweep():
    sweep = ["if n == 1 then d2 else d2 * 0.25", "--set", "n=1..2"]
    assert column("outcome", "dist", *sweep) == ["1", "2", "0.25", "0.5"]
    assert column("max", "dist", *sweep, "--table", "summary") == ["2", "0.5"]


def test_shards_add_up_to_the_whole_run():
    run = ["simulate", *ROLLS, "--trials", "2e5", "--seed", 1]
    for shard in (1, 2):
        kybos(*run, "--shard", f"{shard}/2", "--save", f"{shard}.json")
    whole = table(*run, "--table", "counts")
    assert table("merge", "1.json", "2.json", "--table", "counts") == whole
    assert column("verdict", "merge", "1.json", "2.json") == ["consistent"] * 3
    kybos(*run, "--save", "all.json")
    assert table(*run, "--save", "all.json", "--resume", "--table", "counts") == whole


def test_rolls_are_written_as_decimals():
    assert kybos("roll", "d1 * 2.50").stdout.strip() == "2.5"
    assert table("roll", '(hp: d1 * 0.5, roll: "a")')[0]["part_roll"] == "a"
