"""A run record as the branch stores it. What is read back is other people's data."""

import json
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import cast

from harnessbook.core.documents import MAX_DEPTH, Json
from harnessbook.core.errors import HarnessbookError, UnreadableError
from harnessbook.core.files import decode
from harnessbook.core.loose import at
from harnessbook.core.masking import mask_text, mask_value
from harnessbook.core.validation import Validator, field_path
from harnessbook.review.contracts import Contracts
from harnessbook.review.record import FORMAT, RunRecord

RECORD_SCHEMA = Path(__file__).with_name("run-record.schema.json")
MARKER_SCHEMA = Path(__file__).with_name("marker.schema.json")


class NewerFormatError(HarnessbookError):
    def __init__(self, place: str, found: int) -> None:
        super().__init__(
            f"{place} is in format {found}, and this harnessbook knows only {FORMAT}; "
            "upgrade it to publish there."
        )


@dataclass(frozen=True)
class StoredRun:
    """A `RunJob` that judges nothing, so a published run keeps the verdict that it had."""

    run_id: str
    data: bytes

    @classmethod
    def of(cls, record: RunRecord) -> "StoredRun":
        text = json.dumps(record, ensure_ascii=False, separators=(",", ":"))
        return cls(record["run_id"], f"{text}\n".encode())

    @classmethod
    def read(cls, data: bytes, place: str) -> "StoredRun":
        return cls(mask_text(read_stored(data, RECORD_SCHEMA, place)["run_id"]), data)

    @property
    def value(self) -> RunRecord:
        return cast(RunRecord, json.loads(self.data))

    def record(self, contracts: Contracts) -> RunRecord:
        """Masked again: pages rely on that, and anyone who can push can write a record."""
        return cast(RunRecord, mask_value(self.value, by_name=False))


def read_stored(data: bytes, schema: Path, place: str) -> Json:
    """The value of a file on the branch. Raises `UnreadableError` unless it meets `schema`."""
    try:
        value = json.loads(decode(data))
    except (ValueError, RecursionError) as error:
        raise UnreadableError("is not valid JSON") from error
    found = at(value, "format")
    if isinstance(found, int) and found > FORMAT:
        raise NewerFormatError(place, found)
    _require_plain(value)
    if violations := _validator(schema).violations(value):
        field = field_path(violations[0].location)
        subject = f"`{field}`" if field else "it"
        raise UnreadableError(f"breaks its schema ({subject} {violations[0].message})")
    return value


def _require_plain(value: Json) -> None:
    """Pages are made by recursion, and a run's own files are held to the same depth."""
    level = [value]
    for _ in range(MAX_DEPTH + 5):
        level = [
            child
            for parent in level
            if isinstance(parent, dict | list)
            for child in (parent.values() if isinstance(parent, dict) else parent)
            if type(child) in (dict, list)
        ]
        if not level:
            return
    raise UnreadableError("is nested too deeply")


@cache
def _validator(schema: Path) -> Validator:
    return Validator(json.loads(schema.read_bytes()))
