"""When a run happened, from what it recorded."""

import re
from datetime import UTC, datetime

from harnessbook.core.documents import Json
from harnessbook.core.loose import as_list, as_text, at
from harnessbook.sources.runs import Run

# The field that holds the time, in each kind of file that has one. The best witness is first.
_TIME_FIELDS = (
    (("run-context",), "updated_at"),
    (("trace", "trace-PHASE"), "ended_at"),
    (("events",), "timestamp"),
)
DATED_KINDS = tuple(kind for kinds, _ in _TIME_FIELDS for kind in kinds)


def run_time(run: Run) -> str | None:
    """As `2027-01-31T09:30:00.000Z`: the recorded time, else the one in the id."""
    for kinds, field in _TIME_FIELDS:
        entries = (
            entry
            for source in run.sources
            if source.document and source.file and source.file.kind in kinds
            if "/" not in source.path
            for entry in as_list(source.document.value)
        )
        if times := [time for entry in entries if (time := _parse(at(entry, field)))]:
            return max(times)
    return _time_in_id(run.id)


def recency(run_id: str, time: str | None) -> tuple[str, str, str]:
    """Sorts runs from the oldest to the latest."""
    return time or "", _time_in_id(run_id) or "", run_id


def _time_in_id(run_id: str) -> str | None:
    match = re.search(r"(?<![0-9])([0-9]{13})$", run_id)
    return _format(datetime.fromtimestamp(int(match[1]) / 1000, UTC)) if match else None


def _parse(value: Json) -> str | None:
    try:
        written = as_text(value).upper().replace("/", "-").removesuffix("UTC").strip()
        time = datetime.fromisoformat(written)
        time = time.astimezone(UTC) if time.tzinfo else time
    except (ValueError, OverflowError):
        return None
    return _format(time) if time.year >= 1970 else None  # Year 1 is how Go says "never".


def _format(time: datetime) -> str:
    return time.replace(tzinfo=None).isoformat(timespec="milliseconds") + "Z"
