"""Runs the programs that were built."""

import csv
import io
import os
import shlex
import subprocess
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
DATA = ROOT / "tests/data"
BIN = Path(os.environ.get("KYBOS_BIN", ROOT / "build/bin")).resolve()
KYBOS = BIN / "kybos"
SANITIZED = b"san_init" in KYBOS.read_bytes()


def kybos(*arguments, code=0, **options):
    options = {"stdout": subprocess.PIPE, "timeout": 300, "input": ""} | options
    done = subprocess.run(
        [KYBOS, *map(str, arguments)],
        stderr=subprocess.PIPE,
        text=True,
        errors="replace",
        **options,
    )
    assert done.returncode in (code if isinstance(code, tuple) else (code,)), done.stderr
    return done


def rows(text):
    return list(csv.DictReader(io.StringIO(text)))


def offers(done):
    """The options of each answer to the question that a run has asked."""
    lines = [line for line in done.stderr.splitlines() if line.startswith("  --")]
    return [shlex.split(line.split(": ")[0]) for line in lines]


def table(*arguments, **options):
    return rows(kybos(*arguments, "--format", "csv", **options).stdout)


def column(name, *arguments, **options):
    return [row[name] for row in table(*arguments, **options)]


def example_files():
    """Those that the commands' own examples name."""
    Path("pairs.txt").write_text("A beats B\nB beats C\nC beats A\n")
    for part in (1, 2):
        kybos("simulate", "d6", "--seed", 1, "--shard", f"{part}/2", "--save", f"part{part}.json")


def wait_until(condition):
    for _ in range(6000):
        if condition():
            return
        time.sleep(0.01)
    raise TimeoutError
