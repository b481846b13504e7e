"""AnyDice programs, as the program takes them, and the manual's table of the two languages."""

import json
import re
import signal
import subprocess
import time
from pathlib import Path

import pytest
from program import KYBOS, ROOT, column, kybos, table

PAGE = (ROOT / "docs/anydice.md").read_text()
TASKS = re.findall(
    r"^\| ([^|]*) \| `([^`]*output[^`]*)` \| `([^`]*)`(?: with `(.*)`)? \|$", PAGE, re.M
)


def test_the_two_languages_agree_on_each_task_of_the_manual():
    assert len(TASKS) >= 12
    for task, anydice, own, options in TASKS:
        theirs = table("dist", anydice, "--exact")
        ours = table("dist", own, "--exact", *options.split())
        for name in ("outcome", "probability"):
            assert [row[name] for row in theirs] == [row[name] for row in ours], task


def test_the_view_says_how_the_text_was_read_and_what_the_rules_changed():
    text = 'output d6 output [explode d6] named "wild"'
    done = kybos("dist", text)
    view = " ".join(done.stdout.split())
    assert view.startswith(f"'{text}' was read as an AnyDice program.")
    assert "cut at depth 2 in up to 0.463% of the rolls for 'wild'." in view
    assert done.stderr == ""
    said = kybos("dist", text, "--format", "csv").stderr
    assert "AnyDice program" in said and "0.463%" in said


def test_a_program_may_be_the_model_for_rolls_of_kybos():
    model = ("--against", "output [explode d6]")
    done = kybos("simulate", "d6!", "--depth", 2, *model, "--trials", 1000, "--seed", 1, "--check")
    assert "was read as an AnyDice program" in done.stdout and "0.463%" in done.stdout


def test_a_sweep_runs_the_program_for_each_value():
    found = table("dist", "output Nd6", "--set", "n=1..3", "--table", "sweep")
    assert [(row["n"], row["mean"]) for row in found] == [("1", "3.5"), ("2", "7"), ("3", "10.5")]


def test_labels_stay_text():
    labels = ["=1+1", "<script>alert(1)</script>", "a,\nb", "\x1b[31m {}"]
    text = " ".join(f'output [explode d2] named "{label}"' for label in labels)
    found = column("expression", "dist", text, "--table", "summary")
    assert found == ["'=1+1", *labels[1:]]
    assert json.loads(kybos("dist", text, "--format", "json").stdout)
    assert "\x1b" not in kybos("dist", text, "--out", "out").stdout
    for path in [*Path("out").glob("**/*.html"), *Path("out").glob("**/*.svg")]:
        assert "<script>" not in path.read_text()


def test_outputs_may_all_be_empty():
    assert "no outcomes for 'output 1'" in kybos("dist", "output d{}", "--out", "out").stdout
    assert table("dist", "output {}") == []


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_as_people_save_it(encoding):
    text = '\\ dé \\\r\nX:\u00a0d4\r\noutput X named "é"\r\n'
    Path("saved.txt").write_bytes(text.encode(encoding))
    (row,) = table("dist", "@saved.txt", "--table", "summary")
    assert (row["expression"], row["mean"]) == ("é", "2.5")


def test_ctrl_c_stops_a_loop():
    text = "S: {1..99999} loop A over S { loop B over S { loop C over S { } } } output 1"
    with subprocess.Popen([KYBOS, "dist", text, "--max-work", "1e30"]) as running:
        time.sleep(0.5)
        running.send_signal(signal.SIGINT)
        assert running.wait(timeout=60) in (130, -signal.SIGINT)
