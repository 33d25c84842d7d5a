"""States a relation between two records, on both sides."""

import posixpath
import re
from dataclasses import dataclass

from harnessbook.core.errors import HarnessbookError
from harnessbook.core.graphs import cycles
from harnessbook.core.wording import listing
from harnessbook.decisions.notation import with_link
from harnessbook.decisions.source import as_link
from harnessbook.decisions.statuses import set_status
from harnessbook.decisions.workspace import Workspace
from harnessbook.sources.adr_fields import field_name, title_heading
from harnessbook.sources.adr_records import number_prefix
from harnessbook.sources.adr_relations import Kind
from harnessbook.sources.adrs import Adr, AdrLog, Relation


@dataclass(frozen=True)
class Wording:
    """What the later record and the earlier one say. The reader knows those that have a `kind`."""

    forward: str
    backward: str
    kind: Kind | None = None
    partial: bool = False


SUPERSEDES = Wording("Supersedes", "Superseded by", "supersedes")
AMENDS = Wording("Amends", "Amended by", "amends")
WORDINGS = (
    SUPERSEDES,
    Wording("Partly supersedes", "Partly superseded by", "supersedes", partial=True),
    AMENDS,
    Wording("Clarifies", "Clarified by"),
    Wording("Extends", "Extended by"),
    Wording("Refines", "Refined by"),
    Wording("Relates to", "Relates to"),
)


def link(workspace: Workspace, first: Adr, relation: str, second: Adr, reverse: str | None) -> None:
    """`relation` is either side's wording. One that is not in `WORDINGS` needs its `reverse`."""
    words = field_name(relation).replace("superced", "supersed").replace("partially", "partly")
    for wording in WORDINGS:
        if words == wording.forward.lower():
            return relate(workspace, first, wording, second)
        if words == wording.backward.lower():
            return relate(workspace, second, wording, first)
    if not (words and field_name(reverse or "")):
        known = (wording.forward.lower().replace(" ", "-") for wording in WORDINGS)
        raise HarnessbookError(
            f"`{relation}` is not one of {listing(known, last='or')}; "
            "give --reverse to say what the other record should state."
        )
    wording = Wording(words.capitalize(), field_name(reverse or "").capitalize())
    return relate(workspace, first, wording, second)


def relate(workspace: Workspace, later: Adr, wording: Wording, earlier: Adr) -> None:
    """Write only what is missing, so that a second call changes nothing."""
    if later.path == earlier.path:
        raise HarnessbookError(f"{later.path} cannot be linked to itself.")
    later, earlier = (workspace.log.by_path[adr.path] for adr in (later, earlier))
    known = _relation(workspace.log, later, wording, earlier)
    stated = set(known.stated_in) if known and known.partial == wording.partial else set()
    if known and wording.partial and not known.partial:
        raise HarnessbookError(
            f"{later.path} already supersedes all of {earlier.path}; edit the two by hand."
        )
    if wording is SUPERSEDES:
        _refuse_a_circle(workspace.log, later, earlier)
        has_a_field = any(
            field.name == "superseded by" and field.notation != "front matter"
            for field in earlier.fields
        )
        if earlier.path in stated or has_a_field:
            set_status(workspace, earlier, "superseded")
        elif earlier.status != "superseded" or " " not in (earlier.status_text or ""):
            set_status(workspace, earlier, f"superseded by {link_to(later, earlier.path)}")
            stated.add(earlier.path)
    sides = ((later, wording.forward, earlier), (earlier, wording.backward, later))
    for record, label, other in sides:
        if record.path not in stated:
            _state(workspace, record, label, other)
    written = _relation(workspace.log, later, wording, earlier)
    for record in (later, earlier) if wording.kind else ():
        if not written or record.path not in written.stated_in:
            raise HarnessbookError(
                f"{record.path} has no place where the link would be read; add it by hand."
            )


def link_to(record: Adr, source: str) -> str:
    """A link from the file `source`, worded as the record's own heading suggests."""
    heading = title_heading(record.markdown)
    prefix = number_prefix(heading.text, record.name) if heading else None
    if record.name.is_dated or not record.digits:
        text = record.name.stem
    elif prefix and not prefix["word"]:
        text = f"{record.number}. {record.title}"
    else:
        text = f"ADR{' ' if prefix and prefix['word'].endswith(' ') else '-'}{record.digits}"
    return as_link(text, relative_href(record.path, source))


def relative_href(path: str, source: str) -> str:
    return posixpath.relpath(f"/{path}", f"/{posixpath.dirname(source)}")


def _state(workspace: Workspace, record: Adr, label: str, other: Adr) -> None:
    source = workspace.source(record.path)
    link = link_to(other, record.path)
    address = link[link.rindex("](") :]
    opening = re.compile(rf"(?:[\W_]|status)*+{re.escape(label)}\b", re.IGNORECASE)
    tokens = source.markdown.tokens
    lines = (
        line
        for t in tokens
        if t.type in ("inline", "tr_open") and t.map
        for line in source.lines[slice(*t.map)]
    )
    if not any(address in line and opening.match(line) for line in lines):
        workspace.put_record(record.path, with_link(source, label, link))


def _relation(log: AdrLog, later: Adr, wording: Wording, earlier: Adr) -> Relation | None:
    wanted = (wording.kind, later.path, earlier.path)
    return next((r for r in log.relations if (r.kind, r.later, r.earlier) == wanted), None)


def _refuse_a_circle(log: AdrLog, later: Adr, earlier: Adr) -> None:
    replaced = log.supersessions()
    replaced[later.path].append(earlier.path)
    if any(later.path in cycle and earlier.path in cycle for cycle in cycles(replaced)):
        raise HarnessbookError(
            f"{earlier.path} already supersedes {later.path}, directly or through others; "
            "write a new record to go back to an old decision."
        )
