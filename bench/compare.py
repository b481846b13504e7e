"""Measures kybos beside its peers in one run, checks that they agree, and writes CSV."""

import argparse
import csv
import json
import math
import os
import re
import subprocess
import sys
import time
from pathlib import Path

from peers import Result, jobs

ROOT = Path(__file__).resolve().parent.parent
Row = dict[str, object]

# Each job, and one ten times its size, with the factor by which its answer or its dice grow.
SCALING = [
    ("simulate 10d6 --trials 1e9", "simulate 10d6 --trials 1e10", 10),
    ("simulate 100d6 --trials 1e8", "simulate 1000d6 --trials 1e8", 10),
    ("dist 1000d6", "dist 10000d6", 100),
    ("dist 100d100", "dist 1000d100", 100),
    ("dist 50d10!", "dist 500d10!", 100),
    ("dist 100d20kh50", "dist 1000d20kh500", 100),
    ("dist 200d6kh100", "dist 2000d6kh1000", 100),
]


def compiled_results(program: Path, pattern: str) -> list[Result]:
    command = [str(program), "--benchmark_format=json", f"--benchmark_filter={pattern}"]
    output = subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True).stdout
    results = []
    for run in json.loads(output)["benchmarks"] if output.strip() else []:
        work, tool = run["name"].removesuffix("/real_time").split("|")
        rate = run.get("items_per_second", 1e9 / run["real_time"])
        results.append(Result(work, tool, 1 / rate, run))
    return results


def agree(own: Result, peer: Result) -> bool:
    a, b = own.figures, peer.figures
    if "sd" in a:  # Two sample means, within five standard errors
        error = a["sd"] * math.sqrt(1 / a["trials"] + 1 / b["trials"])
        return abs(a["answer"] - b["answer"]) <= 5 * error
    if "residue" in b and a["residue"] != b["residue"]:
        return False
    return "answer" not in b or math.isclose(a["answer"], b["answer"], rel_tol=1e-7)


def comparison(results: list[Result]) -> list[Row]:
    own = {result.work: result for result in results if result.tool == "kybos"}
    return [
        {
            "work": peer.work,
            "peer": peer.tool,
            "kybos_seconds": own[peer.work].seconds,
            "peer_seconds": peer.seconds,
            "ratio": peer.seconds / own[peer.work].seconds,
            "agree": str(agree(own[peer.work], peer)).lower(),
        }
        for peer in sorted(results, key=lambda result: list(own).index(result.work))
        if peer.tool != "kybos"
    ]


def rates(results: list[Result]) -> list[Row]:
    """The limit of a simulation is the generator's bit rate over the entropy of a trial."""
    bit = next((result.seconds for result in results if result.work == "raw bits"), math.nan)
    rows: list[Row] = []
    for result in (result for result in results if result.tool == "kybos"):
        fastest = bit * result.figures.get("entropy", math.nan)
        rows.append(
            {
                "work": result.work,
                "per_second": 1 / result.seconds,
                "limit_per_second": 1 / fastest,
                "share_of_limit": fastest / result.seconds,
                "megabytes_per_second": result.figures.get("bytes_per_second", math.nan) / 1e6,
            }
        )
    return rows


def cost_of(program: Path, job: str) -> tuple[float, float]:
    """Seconds and peak megabytes. GNU time starts the job, so Python's memory is not counted."""
    table = ["--table", "summary"] if job.startswith("dist") else ["--seed", "1"]
    command = ["time", "-f", "%M", str(program), *job.split(), *table, "--threads", "1"]
    start = time.perf_counter()
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    return time.perf_counter() - start, int(done.stderr.split()[-1]) / 1000


def scaling(program: Path) -> list[Row]:
    rows: list[Row] = []
    for small, large, growth in SCALING:
        (seconds, memory), (more_seconds, more_memory) = (
            cost_of(program, job) for job in (small, large)
        )
        rows.append(
            {
                "job": small,
                "seconds": seconds,
                "megabytes": memory,
                "larger_job": large,
                "growth": growth,
                "larger_seconds": more_seconds,
                "larger_megabytes": more_memory,
            }
        )
    return rows


def write(path: Path, rows: list[Row]) -> None:
    if not rows:
        return
    cells = [list(rows[0])] + [[shown(cell) for cell in row.values()] for row in rows]
    with path.open("w", newline="") as file:
        csv.writer(file).writerows(cells)
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    print(f"\n{os.path.relpath(path)}")
    for line in cells:
        print("  ".join(map(str.ljust, line, widths)).rstrip())


def shown(cell: object) -> str:
    if isinstance(cell, float):
        return "" if math.isnan(cell) else f"{cell:.4g}"
    return str(cell)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", default=".", help="a pattern that the work must match")
    parser.add_argument("--bin", type=Path, default=ROOT / "build/bin")
    parser.add_argument("--out", type=Path, default=ROOT / "reports/bench")
    options = parser.parse_args()
    results = compiled_results(options.bin / "kybos_bench", options.only)
    results += [run() for work, run in jobs() if re.search(options.only, work)]
    compared = comparison(results)
    options.out.mkdir(parents=True, exist_ok=True)
    write(options.out / "comparison.csv", compared)
    write(options.out / "rates.csv", rates(results))
    if re.search(options.only, "scaling"):
        write(options.out / "scaling.csv", scaling(options.bin / "kybos"))
    return 0 if all(row["agree"] == "true" for row in compared) else 1


if __name__ == "__main__":
    sys.exit(main())
