"""One decision record: its number, title, status and date."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from harnessbook.core.markdown import Markdown
from harnessbook.core.masking import mask_text
from harnessbook.sources.adr_dates import read_date
from harnessbook.sources.adr_fields import DATE_NAMES, Field, read_fields, title_heading
from harnessbook.sources.adr_names import RecordName
from harnessbook.sources.adr_status import (
    FORMERLY,
    PARTLY_SUPERSEDED,
    RETIRED,
    status_field,
    status_keyword,
)

_NUMBER_PREFIX = re.compile(
    r"\[?(?P<word>(?:[A-Z]{1,12}-)?(?i:ADR|DR|(?:architectur(?:e|al) )?decision(?: record)?)"
    r"[ \-‑_:]{0,2}#?|#|[A-Z]{1,12}-(?=0))?"
    r"(?P<digits>[0-9]{4}-[0-9]{2}-[0-9]{2}|[0-9]{1,14})(?![0-9]|\.[0-9])\]?"
    r"(?P<gap>[.:)：] *+| ++[-–—|:·] ++|[-–—_]| ++|$)"
)
_UNNUMBERED_PREFIX = re.compile(r"(?i:ADR|architectur(?:e|al) decision record)(?: ?[:–—] ?| - |$)")


@dataclass(frozen=True)
class Adr:
    """`path` is relative to the project. What the record does not state is None."""

    path: str
    name: RecordName
    title: str
    status: str | None
    status_text: str | None
    date: str | None
    markdown: Markdown
    fields: Sequence[Field]

    @property
    def number(self) -> int | None:
        return self.name.number

    @property
    def digits(self) -> str:
        return self.name.digits


def read_record(path: str, name: RecordName, markdown: Markdown) -> Adr:
    fields = read_fields(markdown)
    stated = status_field(fields)
    status_text = stated.text if stated else ""
    status = status_keyword(status_text)
    dated = date_field(fields)
    date = read_date(dated.text) if dated else None
    if not dated:
        # The date beside "superseded" is that of the record's end.
        ended = status in (*RETIRED, *PARTLY_SUPERSEDED)
        date = read_date(status_text.partition(FORMERLY)[2] if ended else status_text)
    title = _title(name, markdown, fields)
    return Adr(path, name, title, status, status_text or None, date, markdown, fields)


def date_field(fields: Sequence[Field]) -> Field | None:
    named = (field for name in DATE_NAMES for field in fields if field.name == name)
    return next((field for field in named if field.value), None)


def number_prefix(heading: str, name: RecordName) -> re.Match[str] | None:
    """The `ADR 0042: ` or `42. ` that opens a heading. In `12 factor apps` there is none."""
    prefix = _NUMBER_PREFIX.match(heading)
    if prefix is None or prefix["word"] or prefix["digits"].startswith("0"):
        return prefix
    if prefix["gap"].strip() and prefix["gap"] not in ("-", "–", "_"):
        return prefix if len(prefix["digits"]) < 4 or _is_own(prefix, name) else None
    return prefix if _is_own(prefix, name) and not name.slug.startswith(prefix["digits"]) else None


def _is_own(prefix: re.Match[str], name: RecordName) -> bool:
    return int(prefix["digits"].replace("-", "")) == name.number


def _title(name: RecordName, markdown: Markdown, fields: Sequence[Field]) -> str:
    heading = title_heading(markdown)
    written = [field.text for field in fields if field.name == "title"]
    if heading:
        written.insert(0 if heading.level == 1 else len(written), heading.text)
    for text in written:
        prefix = number_prefix(text, name) or _UNNUMBERED_PREFIX.match(text)
        if title := text[prefix.end() if prefix else 0 :].removeprefix("Title:").strip():
            return title
    words = mask_text(re.sub("[-_]+", " ", name.slug).strip() or name.stem)
    return words[:1].upper() + words[1:]
