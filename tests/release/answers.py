"""Runs the lines of commands.txt, and gives what a build of kybos answers to each."""

import json
import os
import subprocess
import tempfile
from pathlib import Path

HERE = Path(__file__).resolve().parent
RECORD = HERE / "record.jsonl"
PROGRAMS = ["released_api.cpp", "released_api.py"]


def commands():
    lines = (HERE / "commands.txt").read_text().splitlines()
    return [line for line in lines if line and not line.startswith("#")]


def answer(command, programs):
    """The exit code, the output and the files. Of a page or a chart, only the name is kept."""
    with tempfile.TemporaryDirectory() as scratch:
        # Messages name their files, so the paths must be the same on every machine.
        links = {"DATA": HERE.parent / "data", "INPUTS": HERE / "inputs"}
        for name, target in links.items():
            Path(scratch, name).symlink_to(target)
        folder = Path(scratch, "work")
        folder.mkdir()
        done = subprocess.run(
            ["bash", "-o", "pipefail", "-c", command],
            input=b"",
            capture_output=True,
            cwd=folder,
            env=os.environ
            | {name: f"../{name}" for name in links}
            | {"PATH": f"{programs}{os.pathsep}{os.environ['PATH']}"},
        )
        files = {
            str(path.relative_to(folder)): (
                path.read_bytes().decode() if path.suffix in (".csv", ".json") else ""
            )
            for path in sorted(folder.rglob("*"))
            if path.is_file()
        }
    return {"exit": done.returncode, "output": done.stdout.decode(), "files": files}


def read_record():
    """The head of the record, and the answer to each command."""
    head, *entries = map(json.loads, RECORD.read_text().splitlines())
    return head, {entry.pop("command"): entry for entry in entries}
