"""Bad input and bad conditions: the right answer or a clear refusal, and never half a file."""

import json
import os
import random
import resource
import signal
import subprocess
from pathlib import Path

import pytest
from program import KYBOS, SANITIZED, column, kybos, rows, table, wait_until

HUGE = "9223372036854775807"


def limited(what, most):
    return {"preexec_fn": lambda: resource.setrlimit(what, (most, most))}


CAPPED = {} if SANITIZED else limited(resource.RLIMIT_AS, 4 << 30)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("", "needs one of"),
        ("dsit d6", "Did you mean dist?"),
        ("search cylce", "Did you mean cycle?"),
        ("matrix efrom", "Did you mean efron?"),
        ("simulate d6 --trails 5", "Did you mean --trials?"),
        ("dist", "EXPR is required"),
        ("dist d6 --table nope", "only distribution, counts and summary"),
        ("dist d6 --format xml", "text, csv or json"),
        ("simulate d6 --trials 0", "at least 1"),
        ("simulate d6 --trials 1.5", "whole number"),
        ("simulate d6 --trials 1e30", "64-bit"),
        ("simulate d6 --seed -1", "at least 0"),
        ("simulate d6 --alpha 2", "between 0 and 1"),
        ("simulate d6 --shard 1/2", "needs --seed"),
        ("simulate d6 --resume", "--save"),
        ("matrix efron --dice 0", "at least 1"),
        ("counter efron --opponents 9", "from 1 to 4"),
        ("game efron --strategy 1,2", "4 choices"),
        ("fair --counts 1,2,3 --model d6", "3 counts, but d6 has 6"),
        ("fair .", "Is a directory"),
        ("dist d6 --out /dev/null/folder", "Not a directory"),
        (f"matrix d{{{HUGE}}} d6 --dice 2", "overflow"),
    ],
)
def test_bad_arguments(line, message):
    done = kybos(*line.split(), code=2)
    assert message in done.stderr and done.stderr.count("kybos:") == 1 and not done.stdout


@pytest.mark.parametrize(
    "line",
    [
        "dist 1000000000d1000000",
        f"dist {HUGE}d{{0,1}}",
        "dist 100d1000!kh50 --depth 10000",
        "dist d6 --set n=1..1000000000",
        "dist a=d3000;b=d3000;c=d3000;e=d3000;max(a,b,c,e)-min(a,b,c,e)",
        "simulate 1000000000d1000000",
        "simulate d6 --trials 1e19",
        "roll d6 --times 1e12",
        "throws 30d6 30d6",
        "matrix efron --dice 1e9",
        f"matrix efron --rounds {HUGE}",
        "matrix six-player --trials 1e12",
        f"reversal efron --max-dice {HUGE}",
        "reversal grime --max-dice 100000",
        "counter six-player --opponents 5 --format csv",
        "counter six-player --opponents 12",
        "contest oskar --rounds 100000",
        "game efron --dice 1e9",
        "relabel 5000d6",
        f"relabel 2d6 --min-face -{HUGE}",
        "relabel d{1,1000000000}+d2",
        "construct paley 1000003",
        "construct munoz-perera 1e9",
        "construct cycle 1e12",
        "census --faces 20 --max-value 20",
        "census --faces 100 --distinct",
        "random-dice sequence --faces 30000 --trials 1e9",
        "orders five-player --table orders",
        "census --faces 6 --max-value 6 --trials 1e18",
    ],
)
def test_jobs_too_large(line):
    done = kybos(*line.split(), code=3, **CAPPED)
    assert ("--max-" in done.stderr or "No option" in done.stderr) and not done.stdout


@pytest.mark.parametrize(
    "command", ["matrix", "fair", "game --payoff", "construct tournament", "merge", "report"]
)
def test_files_that_are_not_data(command):
    for content in (
        b"",
        random.Random(1).randbytes(100_000),
        b'"' + b"x" * 100_000,
        b"[" * 100_000,
    ):
        Path("file").write_bytes(content)
        assert "file" in kybos(*command.split(), "file", code=2, **CAPPED).stderr


def test_the_extremes_of_64_bits():
    die = f"d{{-9223372036854775808,{HUGE}}}"
    assert column("mean", "dist", die, "--table", "summary") == ["-0.5"]
    assert column(
        "verdict", "simulate", die, "--trials", 1000, "--seed", 2**64 - 1, "--out", "x"
    ) == ["consistent"]
    assert column("statistic", "fair", "--counts", f"{HUGE},{HUGE}") == ["0"]
    assert kybos("dist", die, "--out", "y").stdout


def test_the_deepest_nesting_fits_a_thread():
    deep = "d{" * 490 + "d6" + "+1}" * 490
    assert "--max-nesting" in kybos("dist", deep, code=3).stderr
    for engine in ("vector", "boost"):
        options = ("--max-nesting", 1000, "--trials", 70_000, "--seed", 1, "--engine", engine)
        assert column("verdict", "simulate", deep, *options) == ["consistent"]


@pytest.mark.skipif(SANITIZED, reason="its frames are several times as large")
def test_the_deepest_programs_fit_a_thread():
    blocks = "x = 0; " + "if d2 { " * 240 + "x = x + d2" + " }" * 240 + " x"
    loops = "x = 0; " + "for i in 1..1 { while x == 0 { " * 200 + "x = d2" + " } }" * 200 + " x"
    pools = "nth(" + "unique(" * 900 + "2d2" + ")" * 900 + ", 1)"
    for deep in (blocks, loops, pools):
        assert "--max-nesting" in kybos("dist", deep, code=3).stderr
        for engine in ("vector", "boost"):
            options = ("--max-nesting", 1000, "--trials", 70_000, "--seed", 1, "--engine", engine)
            assert column("verdict", "simulate", deep, *options) == ["consistent"]


@pytest.mark.skipif(SANITIZED, reason="sanitizers need unlimited address space")
def test_running_out_of_memory_is_no_abort():
    done = kybos("dist", "20000d6", "--exact", code=3, **limited(resource.RLIMIT_AS, 300 << 20))
    assert "out of memory" in done.stderr


def test_a_full_disk():
    with open("/dev/full", "w") as full:
        assert "No space left" in kybos("dist", "d6", code=2, stdout=full).stderr
    kybos("dist", "d6", "--out", "out")
    before = {path: path.read_bytes() for path in Path("out").iterdir()}
    done = kybos("dist", "100d6", "--out", "out", code=2, **limited(resource.RLIMIT_FSIZE, 4096))
    assert "cannot write out/distribution.csv" in done.stderr
    assert {path: path.read_bytes() for path in Path("out").iterdir()} == before


def test_a_closed_pipe():
    piped = f"{KYBOS} dist 300d6 --format csv | head -1"
    done = subprocess.run(piped, shell=True, capture_output=True, text=True, check=True)
    assert done.stdout.startswith("expression") and not done.stderr


def test_two_runs_into_one_folder():
    runs = [
        subprocess.Popen([KYBOS, "dist", roll, "--out", "out"], stdout=subprocess.DEVNULL)
        for roll in ("300d6", "301d6")
    ]
    assert [run.wait() for run in runs] == [0, 0]
    names = [rows(path.read_text())[0]["expression"] for path in Path("out").glob("*.csv")]
    assert (
        len(names) == 3 and len(set(names)) == 1 and names[0] in Path("out/index.html").read_text()
    )
    assert [path.name for path in Path("out").glob(".*")] == [".kybos-files.json"]


@pytest.mark.skipif(not Path("/usr/share/i18n/locales/de_DE").exists(), reason="no locale sources")
def test_another_locale():
    subprocess.run(["localedef", "-i", "de_DE", "-f", "ISO-8859-1", "./de_DE"], check=True)
    german = os.environ | {"LOCPATH": str(Path.cwd()), "LC_ALL": "de_DE"}
    assert subprocess.check_output(["locale", "decimal_point"], env=german) == b",\n"
    assert column("probability", "dist", "d{1:0.5,2:1.5}", env=german) == ["0.25", "0.75"]


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGKILL])
def test_a_run_that_is_ended_resumes_to_the_same_counts(how):
    job = ["simulate", "3d6", "--trials", "1e8" if SANITIZED else "2e9", "--seed", "5"]
    saved = Path("run.json")
    run = subprocess.Popen(
        [KYBOS, *job, "--threads", "1", "--save", saved], stderr=subprocess.DEVNULL
    )
    wait_until(
        lambda: saved.exists() and json.loads(saved.read_text())["content"]["rolls"][0]["counts"]
    )
    run.send_signal(how)
    assert run.wait() == (130 if how == signal.SIGINT else -9)
    assert "unfinished" in kybos("merge", saved, code=2).stderr
    resumed = table("simulate", "3d6", "--save", saved, "--resume", "--table", "counts")
    assert resumed == table(*job, "--table", "counts")


def test_ctrl_c_leaves_no_half_file():
    run = subprocess.Popen([KYBOS, "dist", "6000d6", "--exact", "--out", "out"])
    wait_until(lambda: any(Path("out").glob(".*")))
    run.send_signal(signal.SIGINT)
    assert run.wait() == 130 and not list(Path("out").iterdir())


@pytest.mark.parametrize(
    ("search", "dice"), [("players 5 --faces 5", 67), ("go-first --dice 5 --faces 30", 5)]
)
def test_ctrl_c_ends_a_search_with_the_best_so_far(search, dice):
    job = [KYBOS, "search", *search.split(), "--time", "999", "--save", "s.json"]
    run = subprocess.Popen([*job, "--format", "csv"], stdout=subprocess.PIPE, text=True)
    wait_until(Path("s.json").exists)
    run.send_signal(signal.SIGINT)
    assert len(rows(run.communicate(timeout=60)[0])) == dice and run.returncode == 1


def test_shards_merge_into_one_run():
    job = ("simulate", "4d6kh3", "--trials", "1e6", "--seed", 3)
    for shard in (1, 2, 3):
        kybos(*job, "--shard", f"{shard}/3", "--save", shard)
    assert table("merge", 3, 1, 2) == table(*job)
    assert "shards: 2." in kybos("merge", 1, 3, code=2).stderr
