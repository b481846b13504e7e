"""Files in the shapes of public ones give the values in tests/data/field/expected.csv."""

import shlex

import pytest
from program import DATA, kybos, rows

FIELD = DATA / "field"


def as_number(text):
    try:
        return pytest.approx(float(text), abs=1e-6)
    except ValueError:
        return text


@pytest.mark.parametrize(
    "case", rows((FIELD / "expected.csv").read_text()), ids=lambda case: case["file"]
)
def test_a_file_gives_its_values_or_names_the_option_that_does(case):
    words = [FIELD / case["file"] if w == "{}" else w for w in shlex.split(case["command"])]
    done = kybos(*words, "--format", "csv", code=(0, 2) if case["ambiguous"] == "true" else 0)
    if case["column"] == "stderr":
        assert case["expected"] in done.stderr
        return
    offered = [line.split(":")[0].split() for line in done.stderr.splitlines() if "  --" in line]
    answers = [kybos(*words, *option, "--format", "csv") for option in offered] or [done]
    values = [[as_number(row[case["column"]]) for row in rows(each.stdout)] for each in answers]
    assert [float(v) if "." in v or v.isdigit() else v for v in case["expected"].split()] in values
