"""A log as `adr list` shows it."""

import json
from collections.abc import Collection, Iterator

from harnessbook.core.documents import Json
from harnessbook.core.masking import mask_text
from harnessbook.sources.adr_status import status_keyword
from harnessbook.sources.adrs import AdrLog

_NO_STATUS = "none"
# By kind and whether it is partial: the later record's key, and the earlier one's.
_KEYS = {
    ("supersedes", False): ("supersedes", "superseded_by"),
    ("amends", False): ("amends", "amended_by"),
    ("supersedes", True): ("partly_supersedes", "partly_superseded_by"),
}


def list_entries(log: AdrLog, statuses: Collection[str]) -> list[dict[str, Json]]:
    """The records with one of `statuses`, or all if there are none."""
    entries: dict[str, dict[str, Json]] = {
        adr.path: {
            "path": mask_text(adr.path),
            "number": adr.number,
            "title": adr.title,
            "status": adr.status,
            "status_text": adr.status_text,
            "date": adr.date,
            **{key: [] for keys in _KEYS.values() for key in keys},
        }
        for adr in log.records
    }
    for relation in log.relations:
        forward, backward = _KEYS[relation.kind, relation.partial]
        entries[relation.later][forward].append(mask_text(relation.earlier))
        entries[relation.earlier][backward].append(mask_text(relation.later))
    wanted = {status_keyword(word) for status in statuses for word in status.split(",")}
    return [e for e in entries.values() if not wanted or (e["status"] or _NO_STATUS) in wanted]


def as_json(entries: list[dict[str, Json]]) -> str:
    return json.dumps(entries, indent=2, ensure_ascii=False)


def as_lines(entries: list[dict[str, Json]], log: AdrLog) -> Iterator[str]:
    records = {mask_text(adr.path): adr for adr in log.records}
    rows = [
        (records[entry["path"]].digits or "-", entry["status"] or "-", entry["date"] or "-")
        for entry in entries
    ]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for entry, row in zip(entries, rows, strict=True):
        notes = [
            f"{key.replace('_', ' ')} {', '.join(log.reference(records[p]) for p in entry[key])}"
            for _, key in _KEYS.values()
            if entry[key]
        ]
        title = entry["title"] + (mask_text(f" ({'; '.join(notes)})") if notes else "")
        yield "  ".join([*map(str.ljust, row, widths), title])
