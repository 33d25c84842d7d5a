"""A run's first screen, and its open objections."""

import re

from markupsafe import Markup

from harnessbook.core.wording import count, listing
from harnessbook.links.catalog import PRACTICE_MAP_PAGE
from harnessbook.pages.badges import badge
from harnessbook.pages.page import Section
from harnessbook.pages.parts import common, join
from harnessbook.pages.prose import prose
from harnessbook.pages.runs.labels import approval_badge, outcome_badge, risk_badge, when
from harnessbook.pages.runs.view import RunView, run_macros
from harnessbook.review.record import RunRecord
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
        (
            writer.sentence(f["message"]),
            view.evidence_link(f["path"].removeprefix(f"{record['path']}/"), f["line"]),
        )
        for f in record["findings"]
        if f["rule"] in ("stored-verdict-differs", "profile-too-light")
    ]
    cautions += [
        (
            join(
                [
                    writer.sentence(f"`{waiver['reason']}` is waived: "),
                    prose(waiver["rationale"], writer),
                ]
            ),
            view.evidence_link(view.evidence.path("plan-phase-waiver")),
        )
        for waiver in record["waivers"]
        if waiver["used"]
    ]
    cautions += [
        (
            writer.sentence(f"`{doc['path']}` {doc['error']}."),
            view.evidence_link(doc["path"], doc["error_line"]),
        )
        for doc in record["documents"]
        if doc["state"] == "unreadable"
    ]
    status = badge(record["run_status"]) if record["run_status"] == "aborted" else ""
    body = [
        common.byline(
            [Markup("<code>{}</code>").format(record["run_id"]), when(record["time"]), status]
        ),
        Markup('<div class="hb-lead">{}</div>').format(prose(record["task"], writer))
        if title != record["task"] and record["task"]
        else "",
        run_macros.verdict(
            record["verdict"],
            _verdict_sentence(record),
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


def _verdict_sentence(record: RunRecord) -> str:
    if record["verdict"] == "unknown":
        return "There is too little to judge the plan. That is not a pass."
    if record["verdict"] == "blocked":
        faults = sum(reason["blocks"] for reason in record["reasons"])
        return f"{count(faults, 'fault')} must be mended before approval."
    buts = []
    if record["objections"]:
        buts.append(count(len(record["objections"]), "open objection"))
    if record["evidence_missing"]:
        buts.append("some evidence missing")
    sentence = f"The plan passes both gates{', with ' + listing(buts) if buts else ''}."
    failed = record["outcome"] and record["outcome"]["status"] == "fail"
    return f"{sentence} Its execution failed review." if failed else sentence


def _facts(view: RunView) -> list[tuple[str, str, str]]:
    """Name, value and a note beneath."""
    record = view.record
    review, outcome = record["review"], record["outcome"]
    link = Markup('<a href="#{}">{}</a>')
    items = len(view.plan.items)
    guessed = " (guessed)" if review["profile_source"] == "guessed" else ""
    steered = (
        f"{outcome['steer_attempts']} of {outcome['steer_max_attempts']} steer attempts"
        if outcome
        else ""
    )
    return [
        ("Risk", risk_badge(record), ""),
        (
            "DAG gate",
            badge(record["dag"]["status"]),
            link.format("work", count(items, "work item")) if items else "",
        ),
        (
            "Review gate",
            badge(review["status"]),
            link.format("plan-review", f"{review['profile']} profile{guessed}")
            if review["rounds"]
            else "",
        ),
        ("Approval", approval_badge(record), view.evidence_link(record["approval"]["source"])),
        ("Outcome", outcome_badge(record), link.format("execution", steered) if outcome else ""),
        ("Next", view.writer.code(record["next_command"]), _next_purpose(record)),
    ]


def _next_purpose(record: RunRecord) -> str:
    outcome = record["outcome"]
    if record["next_command"] != "/harness-plan":
        return ""
    if record["run_status"] == "aborted":
        return "to plan again"
    if outcome and outcome["remediation_class"] == "implementation_gap":
        return "to replan, or abort: no attempts are left"
    if record["verdict"] == "blocked" or (outcome and outcome["remediation_class"] == "plan_gap"):
        return "to revise the plan"
    return "to approve the plan" if record["verdict"] == "ready" else "to finish planning"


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
    command = next((c for c in practice_map.commands if c.name == stage.command), None)
    anchor = command.anchor if command else ""
    for step in command.steps if command and stage.clue else ():
        if re.search(stage.clue or "", step.text, re.IGNORECASE):
            anchor = step.anchor
            break
    return stage.name, state, view.writer.to(PRACTICE_MAP_PAGE, anchor)
