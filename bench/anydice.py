"""AnyDice programs: their answers beside AnyDice's own, and their time beside dyceum's.

A file of them has a line of JSON for each, and may be gzipped: its `id`, its `program`, the
`labels` of its outputs, and for each output the `percentages` that AnyDice gave, as pairs of an
outcome and a percentage.
"""

import csv
import gzip
import io
import json
import subprocess
import sys
import tempfile
import time
import warnings
from pathlib import Path
from typing import Any

from dyceum.anydice import run as dyceum_run

Row = dict[str, object]
POINTS = 1e-6
PEER_SECONDS = 20
REPEATS = 7
# Each takes AnyDice's way of listing hands or calls far past its five seconds.
LARGE = [
    "output 300@1000d100",
    "output [count {15..20} in 200d20]",
    'set "maximum function depth" to 100'
    " function: roll N:n { if N > 4 { result: N + [roll d10] } result: N } output [roll d10]",
]


def timed_dist(program: Path, *arguments: str) -> tuple[float, str]:
    """A whole run on one core. Its table is empty if it failed."""
    command = [str(program), "dist", "--format", "csv", "--threads", "1", *arguments]
    start = time.perf_counter()
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    return time.perf_counter() - start, done.stdout


def outputs_in(table: str) -> list[tuple[str, dict[int, float]]]:
    """Two may have one label, so an output also ends where its outcomes stop rising."""
    outputs: list[tuple[str, dict[int, float]]] = []
    last = None
    for label, outcome, probability, *_ in list(csv.reader(io.StringIO(table)))[1:]:
        if last is None or label != last[0] or int(outcome) <= last[1]:
            outputs.append((label, {}))
        outputs[-1][1][int(outcome)] = 100 * float(probability)
        last = label, int(outcome)
    return outputs


def agrees(case: dict[str, Any], table: str) -> bool:
    """A label that looks like a formula has an apostrophe before it."""
    wanted = [
        (label, dict(pairs))
        for label, pairs in zip(case["labels"], case["percentages"], strict=True)
        if pairs
    ]
    found = outputs_in(table)
    return (
        table != ""
        and len(found) == len(wanted)
        and all(
            label in (theirs, "'" + theirs)
            and all(abs(a.get(n, 0) - b.get(n, 0)) <= POINTS for n in a | b)
            for (label, a), (theirs, b) in zip(found, wanted, strict=True)
        )
    )


def peer_seconds(text: str) -> float:
    start = time.perf_counter()
    with warnings.catch_warnings(action="ignore"):
        dyceum_run(text)
    return time.perf_counter() - start


def corpus(program: Path, file: Path) -> tuple[list[Row], list[Row]]:
    """Each program in a run of its own, the slowest first; and all of them in one."""
    data = file.read_bytes()
    lines = (gzip.decompress(data) if file.suffix == ".gz" else data).splitlines()
    cases = [json.loads(line) for line in lines]
    with tempfile.TemporaryDirectory() as folder:
        paths = [Path(folder, f"{place}.txt") for place in range(len(cases))]
        for path, case in zip(paths, cases, strict=True):
            path.write_text(case["program"], encoding="utf-8")
        runs = [timed_dist(program, f"@{path}") for path in paths]
        peer: list[float] = []
        repeats = []
        for part in range(1, REPEATS + 1):  # In turns, so that a busy moment slows both tools
            repeats.append(timed_dist(program, "--table", "summary", *(f"@{p}" for p in paths)))
            due = cases[len(peer) : part * len(cases) // REPEATS]
            peer += [peer_seconds(case["program"]) for case in due]
    together, summary = sorted(repeats)[REPEATS // 2]
    right = [agrees(case, table) for case, (_, table) in zip(cases, runs, strict=True)]
    each: list[Row] = [
        {
            "id": cases[i]["id"],
            "kybos_seconds": runs[i][0],
            "dyceum_seconds": peer[i],
            "agree": str(right[i]).lower(),
        }
        for i in sorted(range(len(cases)), key=lambda i: (right[i], -runs[i][0]))
    ]
    whole: Row = {
        "programs": len(cases),
        "agreeing": sum(right),
        "kybos_seconds": together,
        "dyceum_seconds": sum(peer),
        "ratio": sum(peer) / together,
        "agree": str(all(right) and summary != "").lower(),
    }
    return each, [whole]


def large_programs(program: Path) -> list[Row]:
    rows: list[Row] = []
    script = "import sys, anydice; print(anydice.peer_seconds(sys.argv[1]))"
    for text in LARGE:
        seconds, summary = timed_dist(program, "--table", "summary", text)
        if not summary:
            raise RuntimeError(f"kybos did not answer {text}")
        try:
            command = [sys.executable, "-B", "-c", script, text]
            peer: object = float(
                subprocess.check_output(command, cwd=Path(__file__).parent, timeout=PEER_SECONDS)
            )
        except subprocess.TimeoutExpired:
            peer = f"over {PEER_SECONDS}"
        rows.append({"kybos_seconds": seconds, "dyceum_seconds": peer, "program": text})
    return rows
