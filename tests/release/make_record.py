"""Builds the release from its commit, and writes what it answers to record.jsonl.

It also checks that the two programs of the released API pass there. Run it with a Python that has
NumPy and pandas, and give it a folder to build in, which a second run reuses:

    build-tools/bin/python tests/release/make_record.py build-release
"""

import hashlib
import json
import shutil
import subprocess
import sys
from pathlib import Path

from answers import HERE, PROGRAMS, RECORD, answer, commands

RELEASE = "0ef10c5"


def run(*command, **options):
    return subprocess.run(list(map(str, command)), check=True, **options)


def build(source, binary, *options):
    run("cmake", "-S", source, "-B", binary, "-G", "Ninja", "--log-level=WARNING", *options)
    run("cmake", "--build", binary)


def build_release(folder):
    source = folder / "source"
    if not source.exists():
        source.mkdir(parents=True)
        archive = run("git", "archive", RELEASE, cwd=HERE.parents[1], capture_output=True)
        run("tar", "-x", "-C", source, input=archive.stdout)
    python = ["-DKYBOS_PYTHON=ON", f"-DPython_EXECUTABLE={sys.executable}"]
    build(source, folder / "build", "-DCMAKE_UNITY_BUILD=ON", *python)
    for component in ("main", "python"):
        install = ["--install", folder / "build", "--component", component, "--prefix", folder]
        run("cmake", *install, capture_output=True)
    shutil.copytree(source / "lib/python/kybos", folder / "kybos", dirs_exist_ok=True)


def check_programs(folder):
    consumer = folder / "consumer"
    shutil.copytree(folder / "source/tests/packages/consumer", consumer, dirs_exist_ok=True)
    shutil.copy(HERE / "released_api.cpp", consumer / "main.cpp")
    build(consumer, consumer / "build", f"-DCMAKE_PREFIX_PATH={folder}")
    run(consumer / "build/consumer")
    run(sys.executable, HERE / "released_api.py", env={"PYTHONPATH": str(folder)})


def main(folder):
    build_release(folder)
    check_programs(folder)
    digests = {name: hashlib.sha256((HERE / name).read_bytes()).hexdigest() for name in PROGRAMS}
    entries = [{"release": RELEASE, "programs": digests}]
    entries += [{"command": line} | answer(line, folder / "bin") for line in commands()]
    RECORD.write_text("".join(json.dumps(entry, ensure_ascii=False) + "\n" for entry in entries))


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve())
