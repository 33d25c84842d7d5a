"""What is wrong with a project's content, as data."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal, Self

from harnessbook.core.errors import UnreadableError
from harnessbook.core.masking import mask_text

Severity = Literal["error", "warning", "note"]
SEVERITIES: tuple[Severity, ...] = ("error", "warning", "note")


@dataclass(frozen=True, slots=True)
class Finding:
    """One fault. `path` is relative to the project, with forward slashes."""

    rule: str
    severity: Severity
    path: str
    line: int | None
    message: str

    def __post_init__(self) -> None:
        # Messages quote users' files, so no finding may exist unmasked.
        for field in ("path", "message"):
            one_line = " ".join(mask_text(getattr(self, field)).splitlines())
            object.__setattr__(self, field, one_line)

    @classmethod
    def unreadable(cls, path: str, error: UnreadableError) -> Self:
        return cls("unreadable-file", "error", path, error.line, f"The file {error.cause}.")

    @property
    def place(self) -> str:
        return f"{self.path}:{self.line}" if self.line else self.path


def in_order(findings: Iterable[Finding]) -> list[Finding]:
    """Each finding once: the most severe first, then by place."""
    return sorted(
        set(findings),
        key=lambda f: (SEVERITIES.index(f.severity), f.path, f.line or 0, f.rule, f.message),
    )
