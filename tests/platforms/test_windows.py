"""kybos.exe, under Wine, beside the program that was built for this machine."""

import csv
import os
import re
import shlex
import signal
import subprocess
import time
from pathlib import Path

import pytest
import test_manual
from program import BIN, ROOT

WINDOWS = ["wine", str(ROOT / "dist/windows/kybos.exe")]
HERE = [str(BIN / "kybos")]


@pytest.fixture(scope="module", autouse=True)
def wine_server():
    """One server for all the runs, which would otherwise each start their own."""
    Path(os.environ["WINEPREFIX"]).mkdir(exist_ok=True)
    subprocess.run(["wineserver", "--persistent"], check=True)
    subprocess.run(["wineboot", "--init"], check=True)
    yield
    subprocess.run(["wineserver", "--kill"], check=True)


@pytest.fixture(autouse=True)
def own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("LC_ALL", "C.UTF-8")


def run(program, *words, given=b""):
    done = subprocess.run([*program, *words], input=given, capture_output=True, timeout=60)
    return done.returncode, done.stdout


def files_in(folder):
    return {path.relative_to(folder) for path in Path(folder).rglob("*")}


def cells_of(path):
    """Windows has its own logarithms and powers, which may differ in the last digits."""
    cells = [cell for row in csv.reader(path.read_text().splitlines()) for cell in row]
    return [float(cell) if re.fullmatch(r"-?\d\.\d+(e-\d+)?", cell) else cell for cell in cells]


def test_the_report_is_the_same():
    shown = run(WINDOWS, "report", "--seed", "1", "--out", "windows")
    assert shown == run(HERE, "report", "--seed", "1", "--out", "here") and shown[0] == 0
    assert files_in("windows") == files_in("here")
    tables = [name for name in files_in("here") if name.suffix == ".csv"]
    assert len(tables) > 100
    for name in tables:
        assert cells_of("windows" / name) == pytest.approx(cells_of("here" / name), rel=1e-9), name


def test_a_short_run_always_ends():
    assert {run(WINDOWS, "dist", "d2")[0] for _ in range(200)} == {0}


@pytest.mark.parametrize("page", ["README.md", "docs/programs.md", "docs/decisions.md"])
def test_the_manuals_examples(page, tmp_path, monkeypatch):
    stand_in = tmp_path / "kybos"
    stand_in.write_text(f'#!/bin/sh\nexec {shlex.join(WINDOWS)} "$@"\n')
    stand_in.chmod(0o755)
    monkeypatch.setattr(test_manual, "BIN", tmp_path)
    test_manual.test_the_examples(ROOT / page)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "gbk"])
def test_names_and_files_in_any_alphabet(encoding):
    text = "红: 1 4 4 4 4 4\r\nGrün: 2 2 2 5 5 5\r\n".encode(encoding)
    Path("骰子.txt").write_bytes(text)
    expected = run(HERE, "matrix", "骰子.txt", "--encoding", encoding)
    assert expected[0] == 0 and "红".encode() in expected[1]
    assert run(WINDOWS, "matrix", "骰子.txt", "--encoding", encoding) == expected
    from_input = ["matrix", "-", "--encoding", encoding, "--format", "csv"]
    assert run(WINDOWS, *from_input, given=text) == run(HERE, *from_input, given=text)


def test_a_folder_is_written_again_but_a_changed_file_is_kept():
    assert run(WINDOWS, "dist", "2d6", "--out", "out")[0] == 0
    assert run(WINDOWS, "dist", "3d6", "--out", "out")[0] == 0
    Path("out/summary.csv").write_text("mine")
    assert run(WINDOWS, "dist", "4d6", "--out", "out")[0] == 2
    assert Path("out/summary.csv").read_text() == "mine"


def test_ctrl_c_saves_a_run_that_then_goes_on():
    words = ["simulate", "100d6", "--trials", "3e9", "--seed", "1", "--format", "csv"]
    with subprocess.Popen([*WINDOWS, *words, "--save", "run.json"]) as running:
        time.sleep(1.5)
        running.send_signal(signal.SIGINT)
    assert running.returncode == 130 and Path("run.json").exists()
    assert run(WINDOWS, *words, "--save", "run.json", "--resume") == run(HERE, *words)
