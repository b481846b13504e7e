"""kybos-mpi on loopback. Without MPI there is nothing to test, except in CI."""

import json
import os
import shutil
import signal
import subprocess
import tempfile
from collections import Counter
from pathlib import Path

import pytest
from program import BIN, DATA, SANITIZED, rows, table, wait_until

pytestmark = pytest.mark.skipif(
    not (BIN / "kybos-mpi").exists() and (SANITIZED or "CI" not in os.environ),
    reason="built without MPI",
)


JOB = ("simulate", "2d6", "--trials", "1e6", "--seed", "1", "--table", "counts")


@pytest.fixture(autouse=True)
def in_an_open_folder(in_scratch_folder, monkeypatch):
    # Open MPI refuses root, and another user may not be able to reach the build folder.
    with tempfile.TemporaryDirectory(dir="/tmp") as folder:
        Path(folder).chmod(0o777)
        shutil.copy(BIN / "kybos-mpi", folder)
        monkeypatch.chdir(folder)
        yield


def start(ranks, *arguments):
    launcher = ["mpirun", "--oversubscribe", "--host", f"localhost:{ranks}", "-n", str(ranks)]
    launcher += ["--mca", "pml", "ob1", "--mca", "btl", "self,vader"]
    launcher += ["--mca", "oob_tcp_if_include", "lo"]
    return subprocess.Popen(
        [*launcher, "./kybos-mpi", *arguments, "--format", "csv", "--threads", "1"],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        env={"PATH": "/usr/bin:/bin", "HOME": os.getcwd()},
        user="nobody" if os.geteuid() == 0 else None,
    )


def on_ranks(ranks, *arguments, input=""):
    run = start(ranks, *arguments)
    output, errors = run.communicate(input, timeout=120)
    return subprocess.CompletedProcess(run.args, run.returncode, output, errors)


def ranks_of(run):
    tasks = Path(f"/proc/{run.pid}/task").iterdir()
    return [int(pid) for task in tasks for pid in (task / "children").read_text().split()]


def has_counts(path):
    return path.exists() and json.loads(path.read_text())["content"]["rolls"][0]["counts"]


@pytest.mark.parametrize("ranks", [2, 4])
def test_the_counts_equal_one_process(ranks):
    job = ("simulate", "3d6!", "d20", "--trials", "3000001", "--seed", "4", "--table", "counts")
    assert rows(on_ranks(ranks, *job).stdout) == table(*job)


@pytest.mark.parametrize("ranks", [2, 4])
def test_one_rank_reports_a_search(ranks):
    done = on_ranks(ranks, "search", "players", "4", "--faces", "7", "--seed", "1")
    assert done.returncode == 0, done.stderr
    summary = table("counter", "-", "--opponents", 3, "--table", "summary", input=done.stdout)
    assert summary[0]["answered"] == "969"
    done = on_ranks(ranks, "search", "go-first", "--dice", "4", "--faces", "12", "--seed", "1")
    assert table("orders", "-", input=done.stdout)[0]["order_fair"] == "true"


def test_an_error_ends_every_rank():
    done = on_ranks(2, "simulate", "d0")
    assert done.returncode == 2 and "at least one side" in done.stderr


@pytest.mark.parametrize(("before", "after"), [(2, 3), (4, 2), (3, 2), (3, 1), (1, 2), (2, 2)])
def test_a_run_resumes_on_any_number_of_ranks(before, after):
    on_ranks(before, *JOB, "--save", "run")
    done = on_ranks(after, "simulate", "2d6", "--table", "counts", "--save", "run", "--resume")
    assert rows(done.stdout) == table(*JOB), done.stderr


def test_the_files_of_the_release_resume():
    for part in (1, 2, 3):
        shutil.copy(DATA / f"stored/ranks-1.json.{part}", f"run.{part}")
    Path("run.2").unlink()
    kept = Counter()
    for part in (1, 3):
        kept.update(
            dict(json.loads(Path(f"run.{part}").read_text())["content"]["rolls"][0]["counts"])
        )
    kept.update(
        {int(row["outcome"]): int(row["observed"]) for row in table(*JOB, "--shard", "2/3")}
    )
    resumed = rows(on_ranks(2, *JOB, "--save", "run", "--resume").stdout)
    assert {int(row["outcome"]): int(row["observed"]) for row in resumed} == kept


def test_a_shard_resumes_as_that_shard():
    for shard in ("1/2", "2/2"):
        save = ("--save", shard[0])
        on_ranks(2, *JOB, "--shard", shard, *save)
        done = on_ranks(3, *JOB, "--shard", shard, *save, "--resume")
        assert rows(done.stdout) == table(*JOB, "--shard", shard)
    assert on_ranks(2, *JOB, "--save", "2", "--resume").stdout == done.stdout
    # These two files could as well be what is left of four.
    unclear = on_ranks(2, *JOB, "--save", "1", "--resume")
    assert unclear.returncode == 2 and "on 4 ranks" in unclear.stderr and not unclear.stdout
    assert table("merge", "1.1", "1.2", "2.1", "2.2", "--table", "counts") == table(*JOB)


def test_files_of_different_runs_are_not_added_up():
    on_ranks(2, "simulate", "2d6", "--trials", "1e6", "--seed", "2", "--save", "other")
    on_ranks(2, *JOB, "--save", "run")
    Path("other.2").replace("run.2")
    done = on_ranks(2, *JOB, "--save", "run", "--resume")
    assert done.returncode == 2 and "another simulation" in done.stderr and not done.stdout


def test_every_rank_gets_standard_input():
    job = ("search", "tournament", "-", "--faces", "3", "--seed", "1")
    done = on_ranks(3, *job, input="A beats B\nB beats C\nC beats A\n")
    assert [row["name"] for row in rows(done.stdout)] == ["A", "B", "C"], done.stderr


def start_saving(*job):
    run = start(3, *job, "--save", "run")
    wait_until(lambda: all(has_counts(Path(f"run.{rank}")) for rank in (1, 2, 3)))
    return run


def ends_without_answer_or_half_file(run):
    return not run.communicate(timeout=60)[0] and not list(Path().glob(".kybos*"))


@pytest.mark.parametrize("signalled", [3, 1])
def test_sigterm_to_ranks_leaves_checkpoints_that_resume(signalled):
    job = ("simulate", "3d6", "--trials", "6e9", "--seed", "5", "--table", "counts")
    run = start_saving(*job)
    for pid in ranks_of(run)[-signalled:]:
        os.kill(pid, signal.SIGTERM)
    assert ends_without_answer_or_half_file(run) and run.returncode == 143
    assert rows(on_ranks(2, *job, "--save", "run", "--resume").stdout) == table(*job)


def test_sigterm_to_mpirun_leaves_whole_checkpoints():
    # mpirun may wait a second before it passes the signal on, so this job takes minutes.
    run = start_saving("simulate", "3d6", "--trials", "3e12", "--seed", "5")
    run.send_signal(signal.SIGTERM)
    assert ends_without_answer_or_half_file(run)
    (merged,) = table("merge", "run.1", "run.2", "run.3", "--partial", "--table", "test")
    assert 0 < int(merged["trials"]) < 3e12


def test_sigterm_saves_every_ranks_search():
    job = ("search", "players", "5", "--faces", "5", "--time", "999", "--seed", "1")
    run = start(3, *job, "--save", "s")
    files = [Path(f"s.{rank}") for rank in (1, 2, 3)]
    wait_until(lambda: all(map(Path.exists, files)))
    first_saves = [file.stat().st_mtime_ns for file in files]
    for pid in ranks_of(run):
        os.kill(pid, signal.SIGTERM)
    assert len(rows(run.communicate(timeout=60)[0])) == 67
    assert all(f.stat().st_mtime_ns > old for f, old in zip(files, first_saves, strict=True))


@pytest.mark.parametrize("name", ["test", "counts"])
def test_a_program_with_a_given_gives_the_same_on_ranks(name):
    program = 'a = d6; given a > 2; show (a, d2); show if a == 6 then "six" else "less"'
    job = ("simulate", program, "--trials", "3e5", "--seed", "1", "--table", name)
    assert rows(on_ranks(3, *job).stdout) == table(*job)
