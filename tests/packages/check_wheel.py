"""Checks the wheel that is installed for this Python."""

import signal
import subprocess
import sys
from fractions import Fraction
from importlib.metadata import files
from pathlib import Path

import kybos

PROGRAM = Path(sys.executable).with_name("kybos")
# Each library that may be bundled, and the file of its licence. None is under the GPL alone.
LICENCES = {
    "libfmt": "fmtlib",
    "libgmp": "gmp",
    "libgmpxx": "gmp",
    "libgumbo": "gumbo-parser",
    "libhwy": "highway",
    "libminizip": "minizip",
    "libmpfr": "mpfr4",
    "libpugixml": "pugixml",
}

installed = [file.locate() for file in files("kybos")]
bundled = {path.name.split("-")[0] for path in installed if path.parent.name == "kybos.libs"}
carried = {path.name for path in installed if path.parent.name == "bundled"}
assert {"libgmp"} <= bundled <= set(LICENCES), bundled
assert {LICENCES[name] for name in bundled} | {"flint", "LGPL-2.1", "LGPL-3"} <= carried, carried
for path in installed:
    if path.read_bytes().startswith(b"\x7fELF"):
        assert b"gf2x" not in path.read_bytes() and b"libntl" not in path.read_bytes(), path

assert kybos.distribution("4d6kh3").probability(18) == Fraction(7, 432)
subprocess.run([PROGRAM, "report", "--seed", "1"], check=True, stdout=subprocess.DEVNULL)
assert "Efron" in Path("reports/index.html").read_text()

# It ends on a closed pipe as the program itself does.
with subprocess.Popen([PROGRAM, "dist", "500d6", "--format", "csv"], stdout=subprocess.PIPE) as run:
    run.stdout.close()
    assert run.wait() == -signal.SIGPIPE
print("The wheel works, and bundles", *sorted(bundled))
