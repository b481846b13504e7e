"""`tune` on 10,000 simple mechanics, beside a loop over the same ones in Icepool."""

import csv
import io
import itertools
import math
import statistics
import subprocess
import time
from collections.abc import Callable
from pathlib import Path

import icepool

Row = dict[str, object]
REPEATS = 5
TWO_D10 = 2 @ icepool.d10


def miss_of_sum(n: int, s: int, b: int) -> float:
    total = n @ icepool.d(s) + b
    return float(sum(max(TWO_D10.probability(x) - total.probability(x), 0) for x in range(2, 21)))


def miss_of_pool(n: int, t: int, k: int) -> float:
    return abs(float((n @ (icepool.d10 >= t).if_else(1, 0)).probability(">=", k)) - 0.65)


# The arguments of kybos, the ranges of the names, and the same miss in Icepool.
JOBS: list[tuple[list[str], dict[str, range], Callable[[int, int, int], float]]] = [
    (
        ["(n)d(s) + b", "--like", "2d10"],
        {"n": range(1, 11), "s": range(2, 22), "b": range(-25, 25)},
        miss_of_sum,
    ),
    (
        ["(n)d10cs>=(t) >= k", "--mean", "65%"],
        {"n": range(1, 51), "t": range(1, 11), "k": range(1, 21)},
        miss_of_pool,
    ),
]


def timed_misses(command: list[str]) -> tuple[float, list[float]]:
    """The median time of a whole run, and its ranking."""
    times = []
    for _ in range(REPEATS):
        start = time.perf_counter()
        table = subprocess.run(command, capture_output=True, text=True, check=True).stdout
        times.append(time.perf_counter() - start)
    misses = [float(row["miss"]) for row in csv.DictReader(io.StringIO(table))]
    return statistics.median(times), misses


def tuning(program: Path) -> list[Row]:
    rows: list[Row] = []
    for arguments, ranges, miss in JOBS:
        command = [str(program), "tune", *arguments, "--format", "csv"]
        command += [f"--set={name}={each[0]}..{each[-1]}" for name, each in ranges.items()]
        alone, _ = timed_misses([*command, "--threads", "1"])
        together, misses = timed_misses(command)
        start = time.perf_counter()
        expected = sorted(itertools.starmap(miss, itertools.product(*ranges.values())))
        peer = time.perf_counter() - start
        agree = all(
            math.isclose(*pair, abs_tol=1e-12) for pair in zip(misses, expected, strict=True)
        )
        rows.append(
            {
                "work": " ".join(arguments),
                "one_thread_seconds": alone,
                "all_threads_seconds": together,
                "icepool_seconds": peer,
                "ratio": peer / alone,
                "agree": str(agree).lower(),
            }
        )
    return rows
