"""kybos-mpi on loopback. Without MPI there is nothing to test, except in CI."""

import os
import shutil
import subprocess
import tempfile
from pathlib import Path

import pytest
from program import BIN, SANITIZED, rows, table

pytestmark = pytest.mark.skipif(
    not (BIN / "kybos-mpi").exists() and (SANITIZED or "CI" not in os.environ),
    reason="built without MPI",
)


def on_ranks(ranks, *arguments):
    # Open MPI refuses root, and another user may not be able to reach the build folder.
    with tempfile.TemporaryDirectory(dir="/tmp") as folder:
        Path(folder).chmod(0o777)
        program = shutil.copy(BIN / "kybos-mpi", folder)
        launcher = ["mpirun", "--oversubscribe", "--host", f"localhost:{ranks}", "-n", str(ranks)]
        launcher += ["--mca", "pml", "ob1", "--mca", "btl", "self,vader"]
        launcher += ["--mca", "oob_tcp_if_include", "lo"]
        return subprocess.run(
            [*launcher, program, *arguments, "--format", "csv", "--threads", "1"],
            capture_output=True,
            text=True,
            timeout=120,
            cwd=folder,
            env={"PATH": "/usr/bin:/bin", "HOME": folder},
            user="nobody" if os.geteuid() == 0 else None,
        )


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


def test_an_error_ends_every_rank():
    done = on_ranks(2, "simulate", "d0")
    assert done.returncode == 2 and "at least one side" in done.stderr
