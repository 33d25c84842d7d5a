"""Finds the ADR numbers that a text mentions, alone or in lists and ranges."""

import re
from dataclasses import dataclass

from harnessbook.sources.adr_dates import starts_with_date

# Not the start of a longer word, a version, a time, a percentage or a file name.
_DIGITS = r"(?P<digits>[0-9]{1,14}+)(?![\w%]|[.:][0-9]|\.md\b)"
# Starting with a set of characters lets the search skip other text quickly.
_FIRST = re.compile(
    r"[Aa](?:DR(?<=ADR)(?<!\wADR)|dr(?<![\w/.-].dr))"
    rf"(?P<plural>s?)(?P<gap>\s?#|[\s\-‑–_]?){_DIGITS}"
)
_NEXT = re.compile(
    r"(?: ?\([^()\n]{1,40}\))?"
    r"(?:(?P<range> ?(?:[-‑–—]|\.\.) ?|\s(?:to|through)\s)"
    r"|(?P<last>,?\s(?:and|or|&)\s)|,\s?| ?[/+] ?)"
    rf"(?P<link>#?{_DIGITS})"
)
_SLUG = re.compile(r"[-_](?!ADR)[^\W\d]")
_FILE_NAME = re.compile(r"[-_][\w-]{1,200}+\.md\b")
_NOUN = re.compile(r"[ -](?!(?:and|or|to|through)\b)[^\W\d]")
_NEARBY = 100


@dataclass(frozen=True, slots=True)
class AdrMention:
    """`text[start:end]` becomes the link. `range_from` is set on the number that ends a range."""

    start: int
    end: int
    digits: str
    range_from: str | None = None


def find_adr_mentions(text: str) -> list[AdrMention]:
    if "adr" not in text.lower():
        return []
    mentions = []
    for first in _FIRST.finditer(text):
        in_name = first["gap"] in ("", "-", "_") and _SLUG.match(text, first.end())
        if in_name or not _is_a_number(first):
            continue
        mentions.append(AdrMention(first.start(), first.end(), first["digits"]))
        previous = first
        while (later := _NEXT.match(text, previous.end())) and _continues(first, previous, later):
            range_from = previous["digits"] if later["range"] else None
            mentions.append(AdrMention(*later.span("link"), later["digits"], range_from))
            previous = later
    return mentions


def _is_a_number(match: re.Match[str]) -> bool:
    text = match.string
    return not (
        starts_with_date(text, match.start("digits")) or _FILE_NAME.match(text, match.end())
    )


def _continues(first: re.Match[str], previous: re.Match[str], later: re.Match[str]) -> bool:
    """Whether a number after a mention is another ADR's, and not a count, a year or a date."""
    before, digits = previous["digits"], later["digits"]
    step = int(digits) - int(before)
    if not _is_a_number(later) or (later["range"] and step <= 0):
        return False
    if digits.startswith("0"):
        return len(digits) == len(before)
    if abs(step) > _NEARBY or (before.startswith("0") and len(digits) != len(before)):
        return False
    surely_a_list = first["plural"] and (later["last"] or later["range"])
    tight = later.start("link") == later.start() + 1
    return bool(surely_a_list or tight or not _NOUN.match(later.string, later.end()))
