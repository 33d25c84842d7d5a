"""Rules that keep a decision log consistent with itself."""

import posixpath
import shlex
from collections.abc import Iterator
from difflib import get_close_matches

from harnessbook.core.findings import Finding, Severity
from harnessbook.core.graphs import cycles
from harnessbook.core.wording import count, listing, shorten
from harnessbook.sources.adr_dates import date_readings
from harnessbook.sources.adr_fields import title_heading
from harnessbook.sources.adr_records import date_field, number_prefix
from harnessbook.sources.adr_status import DECLINED, IN_FORCE, STATUSES, UNDECIDED, status_field
from harnessbook.sources.adrs import Adr, AdrLog, Relation

RULES = {
    "duplicate-adr-number": "Two ADRs have the same number",
    "missing-status": "An ADR states no status",
    "unknown-status": "An ADR's status is not a usual one",
    "unclear-date": "An ADR's date has two readings, or none",
    "heading-number": "An ADR's heading and its file name give different numbers",
    "one-sided-amendment": "Only one of two ADRs says that one amends the other",
    "one-sided-supersession": "Only one of two ADRs says that one supersedes the other",
    "circular-supersession": "ADRs supersede each other",
    "stale-status": "An ADR's status disagrees with what became of its successor",
    "missing-successor": "A superseded ADR does not say by what",
    "index-drift": "The log's index lacks an ADR, or disagrees with one",
}

# What this many records do is the log's habit, and no slip.
_HABIT = 3


def decision_findings(log: AdrLog) -> Iterator[Finding]:
    for rule in (
        _duplicate_numbers,
        _missing_statuses,
        _unknown_statuses,
        _unclear_dates,
        _heading_numbers,
        _one_sided_relations,
        _circular_supersessions,
        _statuses_against_relations,
        _index_drift,
    ):
        yield from rule(log)


def _duplicate_numbers(log: AdrLog) -> Iterator[Finding]:
    for *others, newest in log.collisions:
        files = listing(f"`{posixpath.basename(adr.path)}`" for adr in others)
        message = (
            f"The number {newest.digits} is also that of {files}; "
            f"run {_command('renumber', log.reference(newest))}."
        )
        yield Finding("duplicate-adr-number", "error", newest.path, _title_line(newest), message)


def _missing_statuses(log: AdrLog) -> Iterator[Finding]:
    unreadable = {finding.path for finding in log.findings}
    lacking = [adr for adr in log.records if not adr.status and adr.path not in unreadable]
    if len(lacking) >= _HABIT and len(lacking) * 2 > len(log.records):
        message = (
            f"{len(lacking):,} of {count(len(log.records), 'ADR')} state no status "
            f"({listing(map(log.reference, lacking))}); if the log should track it, "
            f"run {_command('status', 'REF', 'STATUS')} for each."
        )
        yield Finding("missing-status", "note", lacking[0].path, _status_line(lacking[0]), message)
        return
    for adr in lacking:
        fault = f"`{shorten(adr.status_text, 60)}` is no status" if adr.status_text else ""
        remedy = _command("status", log.reference(adr), "STATUS")
        message = f"{fault or 'The ADR states no status'}; run {remedy}."
        yield Finding("missing-status", "warning", adr.path, _status_line(adr), message)


def _unknown_statuses(log: AdrLog) -> Iterator[Finding]:
    users: dict[str, list[Adr]] = {}
    for adr in log.records:
        if adr.status and adr.status not in STATUSES:
            users.setdefault(adr.status, []).append(adr)
    for status, (first, *others) in users.items():
        close = get_close_matches(status[:40], STATUSES, 1, 0.8)
        also = f", also in {listing(map(log.reference, others))}," if others else ""
        usual = close or ["proposed", "accepted", "rejected", "deprecated", "superseded"]
        message = (
            f"The status `{shorten(status, 60)}`{also} is not a usual one; "
            f"write {listing((f'`{word}`' for word in usual), last='or')}."
        )
        habit = not close and len(others) + 1 >= _HABIT
        line = _status_line(first)
        yield Finding("unknown-status", "note" if habit else "warning", first.path, line, message)


def _unclear_dates(log: AdrLog) -> Iterator[Finding]:
    faults: dict[Severity, list[tuple[Adr, int, str]]] = {}
    for adr in log.records:
        field = None if adr.date else date_field(adr.fields) or status_field(adr.fields)
        readings = date_readings(field.text) if field else []
        if field and len(readings) > 1:
            fault = f"The date may be {listing(readings, last='or')}"
            faults.setdefault("warning", []).append((adr, field.line, fault))
        elif field and field is date_field(adr.fields):
            fault = f"`{shorten(field.text, 60)}` is not a full date"
            faults.setdefault("note", []).append((adr, field.line, fault))
    for severity, found in faults.items():
        others = [log.reference(adr) for adr, _, _ in found[1:]] if len(found) >= _HABIT else []
        also = f", and likewise in {listing(others)}" if others else ""
        for adr, line, fault in found[:1] if others else found:
            message = f"{fault}{also}; write it as YYYY-MM-DD."
            yield Finding("unclear-date", severity, adr.path, line, message)


def _heading_numbers(log: AdrLog) -> Iterator[Finding]:
    for adr in log.records:
        heading = title_heading(adr.markdown) if adr.digits and not adr.name.is_dated else None
        prefix = number_prefix(heading.text, adr.name) if heading else None
        if (
            heading
            and prefix
            and prefix["digits"].isdigit()
            and int(prefix["digits"]) != adr.number
        ):
            message = (
                f"The heading says {prefix['digits']}, but the file name says {adr.digits}, "
                "which is the number that counts; change the heading."
            )
            yield Finding("heading-number", "warning", adr.path, heading.line, message)


def _one_sided_relations(log: AdrLog) -> Iterator[Finding]:
    silent: dict[tuple[str, str, bool], list[Relation]] = {}
    for relation in filter(lambda one: _is_decided(one, log), log.relations):
        for path in {relation.earlier, relation.later} - relation.stated_in.keys():
            silent.setdefault((path, relation.kind, path == relation.earlier), []).append(relation)
    for (path, kind, is_earlier), relations in silent.items():
        others, remedies = [], []
        for relation in relations:
            [(other, line)] = relation.stated_in.items()
            others.append(f"{log.reference(log.by_path[other])} (see its line {line})")
            later, earlier = (log.by_path[end] for end in (relation.later, relation.earlier))
            verb = f"partly-{kind}" if relation.partial else kind
            remedies.append(_command("link", log.reference(later), verb, log.reference(earlier)))
        done = "amended" if kind == "amends" else "superseded"
        message = (
            f"The ADR {f'is {done} by' if is_earlier else kind} {listing(others)}, "
            f"but does not say so; run {listing(remedies, most=3)}."
        )
        rule = "one-sided-amendment" if kind == "amends" else "one-sided-supersession"
        # Only the earlier record's silence misleads its readers.
        line = _status_line(log.by_path[path])
        yield Finding(rule, "warning" if is_earlier else "note", path, line, message)


def _circular_supersessions(log: AdrLog) -> Iterator[Finding]:
    for cycle in cycles(log.supersessions()):
        members = [log.by_path[path] for path in sorted(set(cycle))]
        message = (
            f"ADRs {listing(map(log.reference, members))} supersede each other, so none of them "
            "holds; remove the statement that is wrong."
        )
        first = members[0]
        yield Finding("circular-supersession", "error", first.path, _status_line(first), message)


def _statuses_against_relations(log: AdrLog) -> Iterator[Finding]:
    successors: dict[str, list[Adr]] = {}
    for relation in log.relations:
        if relation.kind == "supersedes":
            successors.setdefault(relation.earlier, []).append(log.by_path[relation.later])
    for adr in log.records:
        bare = " " not in (adr.status_text or "")  # Longer wording may name something else.
        if adr.status == "superseded" and bare and adr.path not in successors:
            remedy = _command("supersede", log.reference(adr), "NEW")
            message = f"The ADR is superseded, but no ADR is named as its successor; run {remedy}."
            yield Finding("missing-successor", "note", adr.path, _status_line(adr), message)
        later = successors.get(adr.path, [])
        if adr.status == "superseded" and later and all(new.status in DECLINED for new in later):
            remedy = _command("status", log.reference(adr), "accepted")
            message = (
                f"The ADR is superseded only by {listing(map(log.reference, later))}, which was "
                f"turned down; if it holds again, run {remedy}."
            )
            yield Finding("stale-status", "warning", adr.path, _status_line(adr), message)
    for relation in log.relations:
        old, new = log.by_path[relation.earlier], log.by_path[relation.later]
        whole = relation.kind == "supersedes" and not relation.partial
        admitted = old.path in relation.stated_in and _is_decided(relation, log)
        if whole and admitted and old.status in IN_FORCE:
            remedy = _command("supersede", log.reference(old), log.reference(new))
            message = (
                f"The status is {old.status}, but line {relation.stated_in[old.path]} says that "
                f"the ADR is superseded; run {remedy}."
            )
            yield Finding("stale-status", "warning", old.path, _status_line(old), message)


def _index_drift(log: AdrLog) -> Iterator[Finding]:
    if not (index := log.index):
        return
    faults = []
    if missing := index.missing(log.records):
        files = listing(f"`{posixpath.basename(adr.path)}`" for adr in missing)
        faults.append((index.listings[-1].last_line, f"lacks {files}"))
    if dead := [entry for entry in index.entries if entry.is_dead]:
        files = listing(f"`{entry.href}`" for entry in dead)
        faults.append((dead[0].line, f"lists {files}, which the log no longer has"))
    stale = [
        (entry.line, f"the {listing(columns)} of {log.reference(log.by_path[entry.record])}")
        for entry in index.entries
        if entry.record and (columns := entry.stale_columns(log.by_path[entry.record]))
    ]
    if stale:
        faults.append((stale[0][0], f"is out of date on {listing(what for _, what in stale)}"))
    for line, fault in faults:
        message = f"The index {fault}; run {_command('index')}."
        yield Finding("index-drift", "warning", index.path, line, message)


def _is_decided(relation: Relation, log: AdrLog) -> bool:
    """A proposal changes nothing until it is accepted."""
    return log.by_path[relation.later].status not in (*UNDECIDED, *DECLINED)


def _command(*words: str) -> str:
    return f"`harnessbook adr {shlex.join(words)}`"


def _title_line(adr: Adr) -> int:
    heading = title_heading(adr.markdown)
    return heading.line if heading else 1


def _status_line(adr: Adr) -> int:
    field = status_field(adr.fields)
    return field.line if field else _title_line(adr)
