"""Files in the shapes of public ones give the values in the expected.csv of their folder."""

import shlex

import pytest
from program import DATA, kybos, offers, rows

CASES = [
    pytest.param(DATA / folder / case["file"], case, id=case["file"])
    for folder in ("field", "hard")
    for case in rows((DATA / folder / "expected.csv").read_text())
]


def as_number(text):
    try:
        return pytest.approx(float(text), abs=1e-6)
    except ValueError:
        return text


@pytest.mark.parametrize("file, case", CASES)
def test_a_file_gives_its_values_or_offers_the_option_that_does(file, case):
    words = [file if word == "{}" else word for word in shlex.split(case["command"])]
    done = kybos(*words, "--format", "csv", code=(0, 2) if case["ambiguous"] == "true" else 0)
    if case["column"] == "stderr":
        assert case["expected"] in done.stderr
        return
    answers = [kybos(*words, *option, "--format", "csv", code=(0, 2)) for option in offers(done)]
    values = [
        [as_number(row[case["column"]]) for row in rows(each.stdout)] for each in answers or [done]
    ]
    assert [float(v) if "." in v or v.isdigit() else v for v in case["expected"].split()] in values


@pytest.mark.parametrize("output", ["text", "csv", "json"])
def test_another_model_is_named_in_every_format(output):
    done = kybos("fair", "-", "--format", output, input="1 2 3 " * 9)
    assert "tested die as d3, which fits the rolls best" in done.stderr
    assert "d3" in done.stdout
    done = kybos("fair", "-", "--format", output, "--seed", 1, input="1 2 3 4 5 " * 20)
    assert "they fit d5. If that is what was rolled, give --model d5" in done.stderr


@pytest.mark.parametrize(
    "command, text",
    [
        ("fair -", "1 2 6 3"),
        ("matrix -", "A: 1 2\nB: 3 0"),
        ("game --payoff -", "1 0\n0 1"),
        ("construct tournament -", "A beats B"),
    ],
)
def test_every_command_that_reads_a_table_explains(command, text):
    plain = kybos(*command.split(), "--format", "csv", input=text)
    explained = kybos(*command.split(), "--format", "csv", "--explain", input=text)
    assert "Taken: " not in plain.stderr
    assert explained.stderr.count("Taken: ") == 1 and "Left: " in explained.stderr
    assert "Taken: " in kybos(*command.split(), "--explain", input=text).stdout


def test_fair_reads_its_own_table_of_faces():
    faces = kybos("fair", "--counts", "9,14,8,9", "--table", "faces", "--format", "csv").stdout
    assert kybos("fair", "-", "--table", "faces", "--format", "csv", input=faces).stdout == faces
