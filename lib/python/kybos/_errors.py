"""The exceptions that the compiled part raises."""

import re

_LIMIT = re.compile(r"--max-(memory|work|rolls|rows|length|nesting)\b")
_CHOICE = re.compile(r"--(layout|model) ('[^']*'|d\d+|list|columns|grouped|tally|rows)(?![\w-])")
_OPTION = re.compile(r"(?<![\w'-])--([a-z]+(?:-[a-z]+)*)\b")


def _in_python_terms(message: str) -> str:
    """The library's messages name the program's options. These are the arguments for them."""
    first, newline, rest = message.partition("\n")  # Further lines quote the user's expression.
    first = _LIMIT.sub(r"limits=Limits(\1=...)", first)
    first = _CHOICE.sub(lambda found: f"{found[1]}={found[2].strip(chr(39))!r}", first)
    renamed = {"column": "columns", "set": "values", "precision": "width"}
    first = _OPTION.sub(
        lambda found: f"`{renamed.get(found[1], found[1].replace('-', '_'))}`", first
    )
    return first.replace("kybos simulate", "kybos.simulate") + newline + rest


class Error(Exception):
    """Anything that kybos refuses. `position` is an offset in an expression, or a file's line."""

    def __init__(self, message: str, position: int | None = None) -> None:
        super().__init__(_in_python_terms(message))
        self.position = position


class InputError(Error, ValueError):
    """A bad expression, file or argument."""


class LimitError(Error):
    """The job is past one of the Limits."""


class FileError(Error, OSError):
    """A file could not be read or written."""


class ReadingWarning(UserWarning):
    """Part of a file was passed over, such as a title or a column of totals."""
