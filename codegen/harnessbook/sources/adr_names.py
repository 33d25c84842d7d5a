"""What a file's place and name say: whether it is a record, and its number."""

import posixpath
import re
from collections.abc import Sequence
from dataclasses import dataclass

from harnessbook.sources.adr_dates import read_date

INDEX_STEMS = ("readme", "index", "_index", "toc")

_NUMBERED = re.compile(
    # Any short prefix will do before a padded number, but `phase-2-notes` has no number.
    r"(?P<prefix>|(?:[a-z]{1,12}[-_])?(?:adr|dr|decision|record)[-_ ]?(?:[a-z]{1,12}[-_](?=0))?"
    r"|[a-z]{1,12}[-_]?(?=0[0-9]{2}))"
    r"(?P<digits>(?:19|20)[0-9]{2}-[0-9]{2}-[0-9]{2}|[0-9]{1,14})"
    r"(?:(?P<gap>[-_. ]++)(?P<slug>.*))?",
    re.IGNORECASE,
)
_TEMPLATE = re.compile(
    r"(?:(?:m?adr|decision|record|architecture|architectural|[nx0]+|yyyymmdd)[-_. ]?)*+"
    r"(?:template|skeleton)(?:[-_. ](?:m?adr|bare|minimal|short|long|full))*+"
)
_ABOUT_THE_LOG = (*INDEX_STEMS, "contributing", "changelog", "license", "summary", "agents")


@dataclass(frozen=True, slots=True)
class RecordName:
    """`folder/adr-001-use-x.md` in parts. A record that has its own folder is named by that."""

    folder: str
    prefix: str
    digits: str
    gap: str
    slug: str

    @property
    def stem(self) -> str:
        return f"{self.prefix}{self.digits}{self.gap}{self.slug}"

    @property
    def number(self) -> int | None:
        return int(self.digits.replace("-", "")) if self.digits else None

    @property
    def is_dated(self) -> bool:
        """Dates may repeat, unlike serial numbers."""
        return len(self.digits) >= 8 and read_date(self.digits.replace("-", "")[:8]) is not None

    @property
    def series(self) -> tuple[str, str]:
        """Each sub-folder, and each prefix, may count from one."""
        return self.folder, self.prefix.lower().strip("-_ ").removeprefix("adr")


def split_name(name: str) -> RecordName:
    """`name` is relative to the log."""
    folder, stem = posixpath.split(posixpath.splitext(name)[0])
    if stem.lower() in INDEX_STEMS:
        outer, inner = posixpath.split(folder)
        # A folder such as `2024` or `01-backend` groups records; it is not one.
        if (own := _NUMBERED.fullmatch(inner)) and own["slug"] and len(own["digits"]) > 2:
            folder, stem = outer, inner
    if parts := _NUMBERED.fullmatch(stem):
        return RecordName(folder, *parts.groups(""))
    return RecordName(folder, "", "", "", stem)


def named_by_date(names: Sequence[RecordName]) -> set[RecordName]:
    """Those such as `2024-roadmap` or `2024-03-05-minutes`, in a log that counts from one."""
    numbers = [name.number for name in names if name.number and not name.is_dated]
    counts_that_far = any(1000 <= number < 1900 for number in numbers)
    dated = {
        name
        for name in names
        if name.is_dated or (1900 <= (name.number or 0) <= 2100 and not counts_that_far)
    }
    return dated if len(dated) <= sum(number < 1900 for number in numbers) else set()


def is_template(name: str) -> bool:
    """`0000-template.md` is one, and `0007-email-template.md` is not."""
    parts = split_name(name)
    slug = parts.slug.lower().strip("_")
    if parts.number:
        return slug in ("template", "adr-template")
    in_templates = "templates" in parts.folder.lower().split("/")
    ends_so = not parts.digits and slug.endswith("template")
    return in_templates or ends_so or _TEMPLATE.fullmatch(slug) is not None


def is_about_the_log(name: str) -> bool:
    parts = split_name(name)
    stem = parts.slug.lower().partition(".")[0]
    return is_template(name) or (not parts.number and stem in _ABOUT_THE_LOG)
