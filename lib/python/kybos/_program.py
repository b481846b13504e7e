"""The `kybos` command, which hands over to the program in this package.

The program is not itself a script of the wheel, since auditwheel would then put a launcher in its
place that finds it in only some kinds of installation.
"""

import os
import signal
import sys
from pathlib import Path


def main() -> None:
    # Python ignores these, and the program would inherit that.
    for ignored in (signal.SIGPIPE, signal.SIGXFSZ):
        signal.signal(ignored, signal.SIG_DFL)
    folder = Path(__file__).parent / "bin"
    # Without /proc, as in a chroot, the loader needs this to find the wheel's libraries.
    os.environ["LD_ORIGIN_PATH"] = str(folder)
    os.execv(folder / "kybos", ["kybos", *sys.argv[1:]])
