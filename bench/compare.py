"""Measures kybos beside its peers in one run, checks that they agree, and writes CSV."""

import argparse
import csv
import json
import math
import os
import re
import subprocess
import sys
from pathlib import Path

import anydice
from peers import Result, jobs
from reference import answers
from scaling import scaling
from tuning import tuning
from whole_games import reference_games, yahtzee

ROOT = Path(__file__).resolve().parent.parent
Row = dict[str, object]


def compiled_results(program: Path, pattern: str) -> list[Result]:
    """Of a benchmark that is repeated, the median. They are in the order of their declaration."""
    command = [
        str(program),
        "--benchmark_format=json",
        "--benchmark_enable_random_interleaving",
        f"--benchmark_filter={pattern}",
    ]
    output = subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True).stdout
    runs = json.loads(output)["benchmarks"] if output.strip() else []
    results = []
    for run in sorted(runs, key=lambda run: run["family_index"]):
        if run.get("aggregate_name", "median") == "median":
            work, tool = run["run_name"].rsplit("|", 1)
            rate = run.get("items_per_second", 1e9 / run["real_time"])
            results.append(Result(work, tool.split("/")[0], 1 / rate, run))
    return results


def is_own(result: Result) -> bool:
    return result.tool.startswith("kybos")


def instructions(own: Result) -> str:
    """The instruction set of a simulation. Other work uses the same code on all."""
    return own.tool.partition(" with ")[2]


def close(a: float, b: float, precision: float = 1e-7) -> bool:
    return math.isclose(a, b, rel_tol=precision)


def agree(own: Result, peer: Result) -> bool:
    a, b = own.figures, peer.figures
    if "sd" in a:  # Two sample means, within five standard errors
        error = a["sd"] * math.sqrt(1 / a["trials"] + 1 / b["trials"])
        return abs(a["answer"] - b["answer"]) <= 5 * error
    if "residue" in b and a["residue"] != b["residue"]:
        return False
    return "answer" not in b or close(a["answer"], b["answer"], b.get("precision", 1e-7))


def comparison(results: list[Result]) -> list[Row]:
    return [
        {
            "work": own.work,
            "instructions": instructions(own),
            "peer": peer.tool,
            "kybos_seconds": own.seconds,
            "peer_seconds": peer.seconds,
            "ratio": peer.seconds / own.seconds,
            "agree": str(agree(own, peer)).lower(),
        }
        for own in filter(is_own, results)
        for peer in results
        if peer.work == own.work and not is_own(peer)
    ]


def rates(results: list[Result]) -> list[Row]:
    """The limit of a simulation is the generator's bit rate over the entropy of a trial."""
    bit = {result.tool: result.seconds for result in results if result.work == "raw bits"}
    rows: list[Row] = []
    for result in filter(is_own, results):
        fastest = bit.get(result.tool, math.nan) * result.figures.get("entropy", math.nan)
        rows.append(
            {
                "work": result.work,
                "instructions": instructions(result),
                "per_second": 1 / result.seconds,
                "limit_per_second": 1 / fastest,
                "share_of_limit": fastest / result.seconds,
                "megabytes_per_second": result.figures.get("bytes_per_second", math.nan) / 1e6,
            }
        )
    return rows


def sweep(results: list[Result]) -> list[Row]:
    """The slowest come first."""
    rows: list[Row] = []
    for result in sorted(results, key=lambda result: -result.seconds):
        kind, text = result.work.removeprefix("sweep ").split(": ", 1)
        rows.append(
            {
                "nanoseconds_per_die": result.seconds * 1e9,
                "dice_per_trial": result.figures["dice"],
                "kind": kind,
                "text": text,
            }
        )
    return rows


def programs(results: list[Result]) -> list[Row]:
    """Every exact program, with or without a peer, and whether it agrees with the reference."""
    right = {f"exact {work}": next(iter(found.values())) for work, found in answers().items()}
    return [
        {
            "work": own.work,
            "seconds": own.seconds,
            "agree": str(close(own.figures["answer"], float(right[own.work]))).lower(),
        }
        for own in results
        if own.tool == "kybos" and own.work in right
    ]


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
    parser.add_argument("--anydice", type=Path, help="a file of programs with AnyDice's answers")
    options = parser.parse_args()
    results = compiled_results(options.bin / "kybos_bench", options.only)
    swept = [result for result in results if result.work.startswith("sweep ")]
    results = [result for result in results if result not in swept]
    results += [run() for work, run in jobs() if re.search(options.only, work)]
    compared, solved = comparison(results), programs(results)
    options.out.mkdir(parents=True, exist_ok=True)
    write(options.out / "comparison.csv", compared)
    write(options.out / "rates.csv", rates(results))
    write(options.out / "programs.csv", solved)
    write(options.out / "sweep.csv", sweep(swept))
    if re.search(options.only, "scaling"):
        write(options.out / "scaling.csv", scaling(options.bin / "kybos"))
    games = reference_games(options.bin / "kybos", options.only)
    write(options.out / "decisions.csv", games)
    largest = yahtzee(options.bin / "kybos") if re.search(options.only, "decide Yahtzee") else []
    write(options.out / "yahtzee.csv", largest)
    tuned = tuning(options.bin / "kybos") if re.search(options.only, "tune") else []
    write(options.out / "tuning.csv", tuned)
    checked = compared + solved + games + largest + tuned
    if re.search(options.only, "anydice"):
        write(options.out / "anydice-large.csv", anydice.large_programs(options.bin / "kybos"))
    if options.anydice:
        each, whole = anydice.corpus(options.bin / "kybos", options.anydice)
        write(options.out / "anydice-programs.csv", each)
        write(options.out / "anydice.csv", whole)
        checked += whole
    return 0 if all(row["agree"] == "true" for row in checked) else 1


if __name__ == "__main__":
    sys.exit(main())
