"""Turns a run's files into the record's documents: validated, then cut to what may be shown."""

from collections.abc import Mapping

from harnessbook.core.documents import Document, Location
from harnessbook.core.masking import mask_value
from harnessbook.core.validation import Violation
from harnessbook.review.contracts import Contracts
from harnessbook.review.notes import Notes
from harnessbook.review.record import RunDocument, ViolationGroup
from harnessbook.review.withholding import withhold
from harnessbook.sources.run_files import BRIEF_SECTIONS, BY_KIND
from harnessbook.sources.runs import Run, RunSource

_MOST_GROUPS = 50
_MOST_LINES = 10


def describe_documents(run: Run, contracts: Contracts, notes: Notes) -> list[RunDocument]:
    """Logs that are only `listed` keep their content for now, because the judges count in them."""
    documents = []
    first_of: dict[tuple[str, int | None], str] = {}
    for source in run.sources:
        document = _describe(source)
        if source.file and source.file.kind != "trace-PHASE":
            first = first_of.setdefault((source.file.kind, source.round), source.path)
            if first != source.path:
                notes.warn(
                    "duplicate-run-file", f"`{first}` is judged instead of this copy.", source.path
                )
                document["kind"] = None
        if source.error:
            message = f"The file {source.error.cause}."
            notes.find("unreadable-file", "error", message, source.path, source.error.line)
        elif source.document and source.file and document["state"] == "shown":
            _validate(document, source.document, contracts, notes)
            content, document["withheld"] = withhold(source.document, source.file.shown)
            # Masked before it is judged, since judges quote, cut and lower-case what they read.
            document["content"] = mask_value(content)
        documents.append(document)
    return documents


def _describe(source: RunSource) -> RunDocument:
    file, error = source.file, source.error
    shown = file is not None and file.shown != () and source.document is not None
    title = file.title if file else source.path
    return RunDocument(
        path=source.path,
        kind=file.kind if file else None,
        title=title if source.round is None else f"{title} {source.round}",
        stage=file.stage if file else None,
        round=source.round,
        schema=file.schema if file else None,
        validated=False,
        state="unreadable" if error else "shown" if shown else "listed",
        stale=False,
        content=source.document.value if source.document else None,
        withheld=[],
        error=error.cause if error else None,
        error_line=error.line if error else None,
        violations=[],
    )


def _validate(document: RunDocument, parsed: Document, contracts: Contracts, notes: Notes) -> None:
    value = parsed.value
    if document["schema"] == "harness-run-record" and "pi_session_id" not in value:
        older = contracts.get("run-trace")
        document["schema"] = "run-trace" if older else document["schema"]
    # The brief's sections are often partial copies, so their faults only warn.
    parts: Mapping[tuple[str, ...], str | None] = (
        {(key,): BY_KIND[kind].schema for kind, key in BRIEF_SECTIONS.items() if key in value}
        if document["kind"] == "research-brief"
        else {(): document["schema"]}
    )
    for prefix, stem in parts.items():
        if contract := contracts.get(stem) if stem else None:
            violations = contract.validator.violations(value[prefix[0]] if prefix else value)
            groups = _grouped(violations, prefix, parsed)
            document["validated"] = True
            document["violations"] += groups
            if groups:
                severity = "warning" if prefix else contract.severity
                message = _summary(
                    groups, len(violations), f"`{prefix[0]}`" if prefix else "The file", stem
                )
                line = min(line for group in groups for line in group["lines"] or [1])
                notes.find("schema-violation", severity, message, document["path"], line)


def _grouped(
    violations: list[Violation], prefix: Location, parsed: Document
) -> list[ViolationGroup]:
    places: dict[tuple[str, str], list[Location]] = {}
    for violation in violations:
        location = (*prefix, *violation.location)
        field = "".join("[]" if isinstance(step, int) else f".{step}" for step in location)
        places.setdefault((field.removeprefix("."), violation.message), []).append(location)
    groups = [
        ViolationGroup(
            field=field,
            message=message,
            count=len(locations),
            lines=sorted(
                {line for place in locations[:_MOST_LINES] if (line := parsed.line_of(place))}
            ),
        )
        for (field, message), locations in places.items()
    ]
    groups.sort(key=lambda group: (group["lines"], group["field"], group["message"]))
    if rest := sum(group["count"] for group in groups[_MOST_GROUPS:]):
        groups[_MOST_GROUPS:] = [
            ViolationGroup(field="", message="has further faults", count=rest, lines=[])
        ]
    return groups


def _summary(groups: list[ViolationGroup], total: int, subject: str, stem: str | None) -> str:
    first = groups[0]
    field = f"`{first['field']}`" if first["field"] and f"`{first['field']}`" != subject else "it"
    places = f" in {total:,} places. For one," if total > 1 else ":"
    return f"{subject} breaks the `{stem}` schema{places} {field} {first['message']}."
