"""Joins what .ci/web has built into the one file kybos.html.

Usage: assemble.py BUILD_FOLDER
"""

import base64
import hashlib
import html
import json
import os
import re
import string
import subprocess
import sys
from pathlib import Path

from language_reference import reference

PAGE = Path(__file__).parent / "page"
ROOT = Path(__file__).parents[2]
DEBIAN_MODULES = "/usr/share/nodejs"  # For CodeMirror


def bundled(entry: str) -> str:
    """A script or a style sheet, with all that it imports."""
    command = ["esbuild", "--bundle", "--minify", "--target=es2022", str(PAGE / entry)]
    if entry.endswith(".ts"):
        command.append("--loader:.css=text")
    environment = os.environ | {"NODE_PATH": DEBIAN_MODULES}
    return subprocess.check_output(command, encoding="utf-8", env=environment)


def minified(script: Path) -> str:
    return subprocess.check_output(["esbuild", "--minify", script], encoding="utf-8")


def packed(module: Path) -> str:
    """Gzipped, in base 85 with "." for "<", after a digit that counts the bytes of padding."""
    zipped = subprocess.check_output(["zopfli", "--i5", "-c", module])
    padding = -len(zipped) % 4
    return str(padding) + base64.b85encode(zipped, pad=True).decode().replace("<", ".")


def examples() -> list[dict[str, str]]:
    """The games, in the order and with the titles of their README."""
    folder = ROOT / "examples"
    listed = re.findall(r"^\| \[(.+?)\]\((.+?\.dice)\)", text_of(folder / "README.md"), re.M)
    return [{"title": title, "program": text_of(folder / name).strip()} for title, name in listed]


def licences(folder: Path) -> str:
    first = [ROOT / "LICENSE", folder / "BUNDLED"]
    files = first + sorted(set(folder.iterdir()) - set(first))
    return "\n\n".join(f"===== {file.name} =====\n\n{text_of(file)}" for file in files)


def policy(script: str) -> str:
    """The page may run its own script, workers and module, and may make no request."""
    digest = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
    return (
        f"default-src 'none'; script-src 'sha256-{digest}' 'wasm-unsafe-eval'; worker-src blob:; "
        "style-src 'unsafe-inline'; img-src data:; base-uri 'none'; form-action 'none'"
    )


def text_of(path: Path) -> str:
    return path.read_text(encoding="utf-8")


def main(build: Path) -> None:
    resources = {
        "module": packed(build / "kybos.wasm"),
        "worker": minified(build / "cmake/bin/kybos_web.js") + bundled("engine/worker.ts"),
        "examples": examples(),
        "reference": reference(),
    }
    script = bundled("main.ts")
    page = string.Template(text_of(PAGE / "page.html")).substitute(
        policy=policy(script),
        style=bundled("page.css"),
        licences=html.escape(licences(build / "licences"), quote=False),
        resources=json.dumps(resources).replace("<", r"\u003c"),
        script=script,
    )
    target = build / "kybos.html"
    target.write_text(page, encoding="utf-8")
    print(f"Wrote {target}, of {target.stat().st_size / 1e6:.2f} MB.")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
