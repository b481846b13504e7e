"""The exceptions that the compiled part raises."""


class Error(Exception):
    """Anything that kybos refuses. `position` is an offset in an expression, or a file's line."""

    def __init__(self, message: str, position: int | None = None) -> None:
        super().__init__(message)
        self.position = position


class InputError(Error, ValueError):
    """A bad expression, file or argument."""


class LimitError(Error):
    """The job is past one of the Limits. The option --max-NAME is `limits=Limits(NAME=...)`."""


class FileError(Error, OSError):
    """A file could not be read or written."""
