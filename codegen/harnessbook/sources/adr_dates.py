"""Reads the dates that people write in ADRs, and refuses one that has two readings."""

import datetime
import re
from contextlib import suppress

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_MONTH = (
    r"(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
    r"|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)\.?"
)
_YEAR = r"(?:19|20)[0-9]{2}"
_DAY = r"[0-9]{1,2}(?:st|nd|rd|th)?"
DATE = re.compile(
    rf"(?<![\w.])(?:{_YEAR}[-‑–/.年](?:[0-9]{{1,2}}|{_MONTH})[-‑–/.月][0-9]{{1,2}}"
    rf"|{_DAY}\.?[ -](?:of )?{_MONTH},?[ -]{_YEAR}"
    rf"|{_MONTH} {_DAY},? {_YEAR}"
    rf"|{_YEAR},? {_MONTH} {_DAY}"
    rf"|[0-9]{{1,2}}[-/.][0-9]{{1,2}}[-/.]{_YEAR})(?![0-9])",
    re.IGNORECASE,
)
_COMPACT = re.compile(rf"({_YEAR})([0-9]{{2}})([0-9]{{2}})")


def starts_with_date(text: str, position: int) -> bool:
    return DATE.match(text, position) is not None


def date_readings(text: str) -> list[str]:
    """Each ISO date that the first date in `text` could mean: two for `01/02/2024`."""
    if compact := _COMPACT.fullmatch(text.strip()):
        return _real_dates([tuple(map(int, compact.groups()))])
    if not (found := DATE.search(text)):
        return []
    written = found[0].lower()
    numbers = [int(digits) for digits in re.findall("[0-9]+", written)]
    if len(numbers) == 2:
        month = next(index for index, name in enumerate(_MONTHS, 1) if name in written)
        return _real_dates([(max(numbers), month, min(numbers))])
    first, second, third = numbers
    if first > 99:
        return _real_dates([(first, second, third)])
    # No country writes the month first with dots.
    month_first = [] if "." in written else [(third, first, second)]
    return _real_dates([(third, second, first), *month_first])


def read_date(text: str) -> str | None:
    readings = date_readings(text)
    return readings[0] if len(readings) == 1 else None


def _real_dates(candidates: list[tuple[int, ...]]) -> list[str]:
    dates = set()
    for year, month, day in candidates:
        with suppress(ValueError):
            dates.add(datetime.date(year, month, day).isoformat())
    return sorted(dates)
