"""The exceptions that the compiled part raises."""


class Error(Exception):
    """Anything that kybos refuses.

    `position` is an offset in an expression, or a file's line. `parameter` is the one that is wrong
    or that would mend it, such as "trials" or "max_work". Either may be None.
    """

    def __init__(
        self, message: str, position: int | None = None, parameter: str | None = None
    ) -> None:
        super().__init__(message)
        self.position = position
        self.parameter = parameter


class InputError(Error, ValueError):
    """A bad expression, file or argument."""


class LimitError(Error):
    """The job is past one of the Limits."""


class FileError(Error, OSError):
    """A file could not be read or written."""


class ReadingWarning(UserWarning):
    """Part of a file was passed over, such as a title or a column of totals."""
