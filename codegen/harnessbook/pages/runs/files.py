"""A run's findings, its remaining documents, and the list of all its files."""

from markupsafe import Markup

from harnessbook.core.wording import count
from harnessbook.pages.badges import badge
from harnessbook.pages.markup import finished
from harnessbook.pages.page import Section
from harnessbook.pages.parts import DASH, common, join, stack, tag
from harnessbook.pages.runs.summary import file_of
from harnessbook.pages.runs.view import RunView, run_macros
from harnessbook.review.record import RunDocument

_MOST_UNKNOWN_FILES = 200


def findings_section(view: RunView) -> Section | None:
    record = view.record
    rows = [
        (
            badge(finding["severity"]),
            join(
                [
                    view.writer.sentence(finding["message"]),
                    view.evidence_link(file_of(finding, record), finding["line"]),
                ],
                " ",
            ),
        )
        for finding in record["findings"]
    ]
    table = common.table(["Severity", "Finding"], rows, style="hb-findings")
    return Section("findings", f"Findings ({len(rows):,})", table) if rows else None


def files_section(view: RunView) -> Section:
    """Comes last, so that it can show each document that no other section did."""
    documents = view.record["documents"]
    others = [
        doc for doc in documents if doc["state"] != "listed" and doc["path"] not in view.placed
    ]
    folds = [view.fold(document) for document in others]
    unknown = [doc for doc in documents if doc["state"] == "listed" and doc["kind"] is None]
    left_out = {doc["path"] for doc in unknown[_MOST_UNKNOWN_FILES:]}
    listed = [document for document in documents if document["path"] not in left_out]
    rows = [_row(document, view) for document in listed]
    anchors = [view.place(document) for document in listed]
    notes = [
        count(len(documents), "file") if documents else "The run's folder holds no files",
        f"{len(left_out):,} of them not listed" if left_out else "",
        f"{count(view.record['revisions'], 'earlier revision')}, not shown"
        if view.record["revisions"]
        else "no earlier revisions",
    ]
    table = common.table(["File", "Schema", "State"], rows, anchors, "hb-files") if rows else ""
    faulty = any(document["violations"] or document["error"] for document in documents)
    summary = run_macros.summary("All files", "", "; ".join(filter(None, notes)))
    return Section("files", "Files", join([*folds, common.fold(summary, table, "", faulty)]))


def _row(document: RunDocument, view: RunView) -> tuple[str, ...]:
    name = tag("code", document["path"].removeprefix("../../"))
    if document["path"] in view.placed:
        name = finished(f'<a href="{view.file_href(document["path"])}">{name}</a>')
    stem = document["schema"]
    node = view.writer.catalog.names.schema(stem, view.writer.local) if stem else None
    schema = view.writer.cite(node) if node else tag("code", stem) if stem else DASH
    return (
        name,
        schema,
        join([_state(document, view), badge("stale") if document["stale"] else ""], " "),
    )


def _state(document: RunDocument, view: RunView) -> Markup:
    if document["state"] == "unreadable":
        return badge("unreadable")
    if document["state"] == "listed":
        return Markup(common.muted("Listed by name only"))
    if not document["violations"]:
        return (
            badge("valid", "good")
            if document["validated"]
            else Markup(common.muted("No schema to check it by"))
        )
    groups = [
        (
            group,
            view.writer.sentence(
                f"`{group['field']}` {group['message']}"
                if group["field"]
                else f"The file {group['message']}"
            ),
        )
        for group in document["violations"]
    ]
    total = sum(group["count"] for group in document["violations"])
    return stack(badge(count(total, "schema fault"), "warn"), run_macros.violations(groups))
