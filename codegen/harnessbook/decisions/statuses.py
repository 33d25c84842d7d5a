"""Changes a record's status."""

import re
from collections import Counter
from difflib import get_close_matches

from harnessbook.core.errors import HarnessbookError
from harnessbook.decisions.notation import with_field, with_value
from harnessbook.decisions.source import Source
from harnessbook.decisions.workspace import Workspace
from harnessbook.sources.adr_fields import Field, Notation
from harnessbook.sources.adr_status import FORMERLY, STATUSES, status_field, status_keyword
from harnessbook.sources.adrs import Adr, AdrLog

_EMPHASIS = re.compile(r"(\*\*?|__?|`)[\w ]++\1")


def refuse_unusual_status(status: str, log: AdrLog) -> None:
    """Catches a slip of the finger. A word that the log already uses is none."""
    known = sorted({*STATUSES, *(adr.status for adr in log.records if adr.status)})
    if status_keyword(status) not in known:
        close = get_close_matches(status.lower(), known, 1)
        hint = close[0] if close else "proposed, accepted, rejected or deprecated"
        raise HarnessbookError(f"`{status}` is not a usual status; write {hint}, or add --force.")


def set_status(workspace: Workspace, record: Adr, status: str) -> None:
    """`status` is a keyword, and may go on: `superseded by [ADR 7](…)`."""
    status = " ".join(status.split())
    keyword = status_keyword(status)
    if keyword is None or not status.isprintable():
        raise HarnessbookError(f"`{status}` is no status; give a word such as accepted.")
    source = workspace.source(record.path)
    if status.lower() in (record.status, (record.status_text or "").lower()):
        return
    # A record may state its status twice: for tools, and for readers.
    in_body = status_field([one for one in source.fields if one.notation != "front matter"])
    in_front = status_field([one for one in source.fields if one.notation == "front matter"])
    for field in filter(None, (in_body, in_front)):
        ticked = _with_tick_moved(source, field, status.lower())
        source = ticked or with_value(source, field, _new_wording(field, status, workspace.log))
    if not (in_body or in_front):
        usual = usual_notation(workspace.log)
        source = with_field(source, "Status", in_usual_case(status, workspace.log), usual)
    if workspace.put_record(record.path, source).status != keyword:
        line = (in_front or in_body or source.fields[0]).line if source.fields else 1
        raise HarnessbookError(
            f"{record.path}:{line} states its status in a way that cannot be changed safely; "
            "edit it by hand."
        )


def _with_tick_moved(source: Source, field: Field, status: str) -> Source | None:
    """Where statuses are a list of boxes and one is the new status."""
    boxes = (one for one in source.fields if one.name == field.name and one.value.startswith("[ ]"))
    box = next((one for one in boxes if one.text[3:].strip().lower() == status), None)
    if box is None:
        return None
    unticked = re.sub(r"\[[xX]\]", "[ ]", source.line(field.line), count=1)
    ticked = source.line(box.line).replace("[ ]", "[x]", 1)
    return source.with_each({field.line: [unticked], box.line: [ticked]})


def usual_notation(log: AdrLog) -> Notation:
    fields = filter(None, (status_field(adr.fields) for adr in log.records))
    counted = Counter(field.notation for field in fields).most_common(1)
    return counted[0][0] if counted else "line"


def in_usual_case(status: str, log: AdrLog, otherwise: str = "") -> str:
    """Written as the log's latest status is, or else as `otherwise` is."""
    written = (adr.status_text for adr in reversed(log.records) if adr.status)
    return _cased_like(status, next(written, None) or otherwise)


def _cased_like(status: str, model: str) -> str:
    word = found[0] if (found := re.search(r"[^\W\d_]+", model)) else ""
    keyword = status_keyword(status) or ""
    if not status.lower().startswith(keyword):
        return status
    cased = (
        keyword if word.islower() else keyword.upper() if word.isupper() else keyword.capitalize()
    )
    return cased + status[len(keyword) :]


def _new_wording(field: Field, status: str, log: AdrLog) -> str:
    """The new status, with whatever the old one said besides its keyword."""
    old = status_keyword(field.text)
    if old is None:
        return in_usual_case(status, log)
    new = _cased_like(status, field.text)
    value = field.value if field.notation == "front matter" else field.value.replace(r"\|", "|")
    if (emphasis := _EMPHASIS.fullmatch(value)) and "[" not in new:
        return emphasis[1] + new + emphasis[1]
    if FORMERLY in value:
        return new + value[value.index(FORMERLY) :]
    if value.lower().startswith(f"{old}. "):
        return new + value[len(old) :]
    said_more = re.search(r"[^\W_]", field.text.lower().replace(old, "", 1))
    return f"{new}{FORMERLY}{value})" if said_more else new
