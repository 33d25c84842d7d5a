"""From each acceptance check to its work, files, review and repair."""

from markupsafe import Markup

from harnessbook.core.wording import count
from harnessbook.pages.badges import badge
from harnessbook.pages.page import Section
from harnessbook.pages.parts import DASH, common, join, stack
from harnessbook.pages.prose import prose
from harnessbook.pages.runs.view import RunView, run_macros
from harnessbook.review.traceability import Trace, trace_changes, trace_checks

_MOST_FILES = 8


def traceability_section(view: RunView) -> Section | None:
    outcome = view.record["outcome"]
    traces = trace_checks(view.plan, view.evidence, outcome)
    columns = ["Acceptance check", "Work items", "Files"]
    columns += ["Review"] * bool(outcome) + ["Repair directives"] * any(
        t.directives for t in traces
    )
    rows = [_row(trace, view)[: len(columns)] for trace in traces]
    anchors = [view.anchor(trace.check) for trace in traces]
    body = join([common.table(columns, rows, anchors, "hb-parts") if rows else "", _changes(view)])
    return Section("traceability", "Traceability", body) if body else None


def _row(trace: Trace, view: RunView) -> tuple[str, ...]:
    check, more = trace.check, len(trace.files) - _MOST_FILES
    uncited = badge("none", "bad") if view.plan.items else DASH
    files = [
        *map(view.writer.code, trace.files[:_MOST_FILES]),
        common.muted(f"and {more} more") if more > 0 else "",
    ]
    return (
        stack(
            view.heading_of(check, "description", strong=False),
            view.rest(check.fields, "id", "description"),
        ),
        join(map(view.part_link, trace.items), " ") or uncited,
        stack(*files) or DASH,
        _review(trace, view),
        stack(*(prose(text, view.writer) for text in trace.directives)) or DASH,
    )


def _review(trace: Trace, view: RunView) -> Markup:
    outcome = view.record["outcome"]
    status = outcome["status"] if outcome else "unreviewed"
    if trace.failed:
        return badge("failed")
    # A failed review names what failed; it does not say that the rest passed.
    return badge("not named as failed") if status in ("fail", "inconclusive") else badge(status)


def _changes(view: RunView) -> Markup:
    changes = trace_changes(view.plan, view.evidence) if view.plan.items else []
    if not changes:
        return Markup()
    rows = [
        (
            view.writer.code(change.path),
            join(map(view.part_link, change.planned_by), " ") or badge("not planned", "bad"),
        )
        for change in changes
    ]
    unplanned = sum(not change.planned_by for change in changes)
    mark = badge(f"{unplanned} not planned", "bad") if unplanned else badge("all planned", "good")
    summary = run_macros.summary("Changed files", mark, count(len(changes), "file"))
    return Markup(
        common.fold(summary, common.table(["File", "Planned by"], rows), "", unplanned > 0)
    )
