"""The two ways in which work stops."""


class HarnessbookError(Exception):
    """The command cannot run. The message is one sentence for the user; the exit code is 2."""


class UnreadableError(HarnessbookError):
    """One file cannot be read. `cause` continues a sentence that starts with the file's name."""

    def __init__(self, cause: str, line: int | None = None) -> None:
        super().__init__(cause)
        self.cause = cause
        self.line = line

    def describe(self, path: str) -> str:
        return f"{path}:{self.line} {self.cause}." if self.line else f"{path} {self.cause}."
