"""A run's first screen, and its open objections."""

from markupsafe import Markup

from harnessbook.core.wording import count, shorten
from harnessbook.links.catalog import PRACTICE_MAP_PAGE
from harnessbook.pages.badges import TONES, badge
from harnessbook.pages.page import Section
from harnessbook.pages.parts import common, join, tag
from harnessbook.pages.prose import prose
from harnessbook.pages.runs import labels
from harnessbook.pages.runs.summary import (
    cautions_of,
    failed_after_ready,
    headline,
    next_purpose,
    verdict_sentence,
)
from harnessbook.pages.runs.view import RunView, run_macros
from harnessbook.sources.run_files import STAGES, Stage

_MOST_REASONS = 6
_MOST_OBJECTIONS = 8


def opening_section(view: RunView, title: str) -> Section:
    record, writer = view.record, view.writer
    reasons = [
        (
            reason["blocks"],
            writer.sentence(reason["message"]),
            view.evidence_link(reason["file"], reason["line"]),
        )
        for reason in sorted(record["reasons"], key=lambda reason: not reason["blocks"])
    ]
    cautions = [
        (writer.sentence(caution.message), view.evidence_link(caution.file, caution.line))
        for caution in cautions_of(record)
    ]
    status = badge(record["run_status"]) if record["run_status"] == "aborted" else ""
    body = [
        common.byline(
            [
                tag("code", record["run_id"]),
                labels.when(record["time"]),
                status,
            ]
        ),
        common.lead(writer.sentence(shorten(record["task"], 400))) if title.endswith("…") else "",
        run_macros.verdict(
            headline(record),
            "warn" if failed_after_ready(record) else TONES[record["verdict"]],
            verdict_sentence(record),
            _facts(view),
            reasons[:_MOST_REASONS],
            reasons[_MOST_REASONS:],
            cautions,
            [writer.sentence(text) for text in record["evidence_missing"]],
        ),
        run_macros.stages([_stage(key, stage, view) for key, stage in STAGES.items()]),
    ]
    return Section("", title, join(body), 1)


def objections_section(view: RunView) -> Section | None:
    rows = [
        (
            objection["kind"],
            prose(objection["text"], view.writer),
            view.evidence_link(objection["file"]),
        )
        for objection in view.record["objections"]
    ]
    if not rows:
        reviewed = view.record["review"]["rounds"]
        return (
            Section("objections", "Open objections", common.muted("None are recorded."))
            if reviewed
            else None
        )
    body = common.byline(["Raised by an agent, and settled by no later round on the same focus."])
    body += run_macros.objections(rows[:_MOST_OBJECTIONS])
    if rest := rows[_MOST_OBJECTIONS:]:
        body += common.fold(f"{len(rest):,} more", run_macros.objections(rest))
    return Section("objections", f"Open objections ({len(rows):,})", body)


def _facts(view: RunView) -> list[tuple[str, str, str]]:
    """Name, value and a note beneath."""
    record, items = view.record, len(view.plan.items)

    def link(anchor: str, text: str) -> str:
        return Markup('<a href="#{}">{}</a>').format(anchor, text) if text else ""

    size = count(items, "work item") if items else ""
    return [
        ("Risk", labels.risk_badge(record), ""),
        ("DAG gate", badge(record["dag"]["status"]), link("work", size)),
        (
            "Review gate",
            badge(record["review"]["status"]),
            link("plan-review", labels.profile_words(record)),
        ),
        (
            "Approval",
            labels.approval_badge(record),
            view.evidence_link(record["approval"]["source"]),
        ),
        ("Outcome", labels.outcome_badge(record), link("execution", labels.steering_words(record))),
        ("Next", view.writer.code(record["next_command"]), next_purpose(record)),
    ]


def _stage(key: str, stage: Stage, view: RunView) -> tuple[str, str, str | None]:
    """Name, state and the link to its place in the practice map."""
    documents = [document for document in view.record["documents"] if document["stage"] == key]
    kinds = {
        "decompose": ["decomposition"],
        "hypothesis": ["hypothesis"],
        "research": ["implementation-research", "stack"],
    }
    if key in kinds:
        documents = [found[0] for kind in kinds[key] if (found := view.evidence.research(kind))]
    if key == "approval":
        state = "evidence" if view.record["approval"]["approved"] else "none"
    elif any(not doc["stale"] and doc["state"] != "unreadable" for doc in documents):
        state = "evidence"
    else:
        state = "none" if not documents else "stale" if documents[0]["stale"] else "unreadable"

    practice_map = view.writer.catalog.content.practice_map
    if practice_map is None:
        return stage.name, state, None
    anchor = practice_map.anchor_of(stage.command, stage.clue)
    return stage.name, state, view.writer.to(PRACTICE_MAP_PAGE, anchor)
