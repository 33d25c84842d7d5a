"""A run record as the branch stores it. What is read back is other people's data."""

import hashlib
import json
import re
from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from functools import cache, partial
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
_ESCAPED_CONTROL = re.compile(r"\\[ubfr]")


class NewerFormatError(HarnessbookError):
    def __init__(self, place: str, found: int) -> None:
        super().__init__(
            f"{place} is in format {found}, and this harnessbook knows only {FORMAT}; "
            "upgrade it to publish there."
        )


@dataclass(frozen=True, eq=False)
class StoredRun:
    """A `RunJob` that judges nothing, so a published run keeps the verdict that it had."""

    run_id: str
    digest: str  # The SHA-256 of its data.
    load: Callable[[], bytes]  # Most published records are never needed again.

    @classmethod
    def holding(cls, run_id: str, data: bytes) -> "StoredRun":
        return cls(run_id, hashlib.sha256(data).hexdigest(), partial(bytes, data))

    @classmethod
    def of(cls, record: RunRecord) -> "StoredRun":
        text = json.dumps(record, ensure_ascii=False, separators=(",", ":"))
        return cls.holding(record["run_id"], f"{text}\n".encode())

    @classmethod
    def read(cls, data: bytes, place: str) -> "StoredRun":
        record: RunRecord = read_stored(data, RECORD_SCHEMA, place)
        _require_consistent(record)
        return cls.holding(mask_text(record["run_id"]), data)

    @property
    def value(self) -> RunRecord:
        return cast(RunRecord, json.loads(self.load()))

    def fingerprint(self) -> bytes:
        return self.digest.encode()

    def record(self, contracts: Contracts) -> RunRecord:
        """Pages rely on text without control characters, which a record written by hand may have.

        Masking every record again would cost a quarter of a large publish, and hide nothing: the
        record is served beside its page.
        """
        data = self.load()
        text, value = data.decode().rstrip("\n"), json.loads(data)
        is_clean = text.isprintable() and not _ESCAPED_CONTROL.search(text)
        return cast(RunRecord, value if is_clean else mask_value(value, by_name=False))


def read_stored(data: bytes, schema: Path, place: str) -> Json:
    """The value of a file on the branch. Raises `UnreadableError` unless it meets `schema`."""
    try:
        value = json.loads(decode(data))
    except (ValueError, RecursionError) as error:
        raise UnreadableError("is not valid JSON") from error
    found = at(value, "format")
    if isinstance(found, int) and found > FORMAT:
        raise NewerFormatError(place, found)
    _require_shallow(value)
    try:
        violations = _validator(schema).violations(value)
    except UnicodeEncodeError as error:
        raise UnreadableError("holds half of a \\u surrogate pair") from error
    if violations:
        field = field_path(violations[0].location)
        subject = f"`{field}`" if field else "it"
        raise UnreadableError(f"breaks its schema ({subject} {violations[0].message})")
    return value


def _require_consistent(record: RunRecord) -> None:
    """What pages rely on, and a schema cannot say."""
    paths = {document["path"] for document in record["documents"]}
    if any(entry["file"] not in paths for entry in record["review"]["rounds"]):
        raise UnreadableError("has a review round whose file is not among its documents")
    try:
        datetime.fromisoformat(record["time"] or "1970-01-01")
    except ValueError as error:
        raise UnreadableError("has a `time` that no calendar has") from error


def _require_shallow(value: Json) -> None:
    """Pages are made by recursion, and a run's own files are held to the same depth."""
    level = [value] if isinstance(value, dict | list) else []
    for _ in range(MAX_DEPTH + 5):
        level = [
            child
            for parent in level
            for child in (parent.values() if isinstance(parent, dict) else parent)
            if type(child) in (dict, list)
        ]
        if not level:
            return
    raise UnreadableError("is nested too deeply")


@cache
def _validator(schema: Path) -> Validator:
    return Validator(json.loads(schema.read_bytes()))
