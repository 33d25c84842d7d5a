"""The prerequisites of approval, their waivers, and whether an approval was recorded."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from harnessbook.core.documents import Json
from harnessbook.core.loose import as_list, as_status, as_text, as_texts, as_word, at
from harnessbook.core.wording import count, listing
from harnessbook.review.evidence import Evidence
from harnessbook.review.notes import Notes
from harnessbook.review.record import Approval, Waiver
from harnessbook.review.review_gate import was_forced
from harnessbook.sources.run_files import BY_KIND

_SCOUTS = ("scout-graphify", "scout-structure", "scout-semantic")
_PACKET_FIELDS = (
    *("schema_version", "contract_version", "plan_id", "task_id", "scope", "risk_level"),
    *("rollback_plan", "acceptance_checks"),
)
_STATUS_FIELDS = (
    ("plan-phase-status", "plan_status", ("ready", "partial", "needs_clarification")),
    ("planning-context", "status", ("ok", "partial", "failed", "error")),
)
_SOUNDS_LIKE_A_STOP = re.compile(
    "block|fail|error|abort|reject|partial|incomplete|needs|not_|draft"
)
_STATUS_LINE = re.compile(r"^(?:[-*] )?\*\*Status:\*\*[ \t]*`?(\w+)", re.MULTILINE)
_UNATTENDED = re.compile(r"headless|non.?interactive|unattended|auto.?approv|^auto$", re.IGNORECASE)


@dataclass(frozen=True)
class _Blocker:
    rule: str
    message: str
    kind: str
    where: tuple[str, ...]
    waiver: str | None = None


def judge_prerequisites(evidence: Evidence, risk: str | None, notes: Notes) -> list[Waiver]:
    """Block on each recorded status that no waiver lifts, and note what is absent."""
    waivers = [
        Waiver(
            reason=as_text(at(entry, "reason")),
            rationale=as_text(at(entry, "rationale")),
            used=False,
        )
        for entry in as_list(evidence.current("plan-phase-waiver").get("waived"))
    ]

    def waived(reason: str | None) -> bool:
        matching = [waiver for waiver in waivers if as_word(waiver["reason"]) == reason]
        for waiver in matching:
            waiver["used"] = True
        return bool(matching)

    for blocker in _blockers(evidence):
        if not waived(blocker.waiver):
            remedy = f" No waiver has the reason `{blocker.waiver}`." if blocker.waiver else ""
            file = evidence.path(blocker.kind)
            notes.block("status", blocker.rule, blocker.message + remedy, file, blocker.where)
    _doubt_statuses(evidence, notes)
    for what, waiver_reason in _absences(evidence, risk):
        if not waived(waiver_reason):
            notes.lacks(what)
    return waivers


def recorded_approval(evidence: Evidence) -> Approval:
    # Only the header's line counts: the page goes on to quote model-written text.
    page = as_text(at(evidence.latest("plan-review"), "content"))
    marker = _STATUS_LINE.search(re.split(r"(?m)^ {0,3}(?:```|~~~)", page, maxsplit=1)[0])
    source = None
    if evidence.content("run-context").get("plan_ready") is True:
        source = evidence.path("run-context")
    elif marker and marker[1].lower() == "committed":
        source = evidence.path("plan-review")
    unattended = was_forced(evidence) or _audit_says_unattended(
        evidence.content("plan-approval-audit")
    )
    return Approval(approved=bool(source), unattended=bool(source) and unattended, source=source)


def doubt_approval(approval: Approval, evidence: Evidence, notes: Notes, *, blocked: bool) -> None:
    if blocked:
        message = "The plan was approved although it is blocked."
        notes.warn("stored-verdict-differs", message, approval["source"])
    approved, present = (
        as_text(evidence.content(kind).get("plan_id")) for kind in ("run-context", "plan-packet")
    )
    if approved and present and approved != present:
        message = f"The approval is recorded for the plan `{approved}`, but this is `{present}`."
        notes.warn("stored-verdict-differs", message, evidence.path("run-context"), ["plan_id"])


def _audit_says_unattended(audit: dict[str, Json]) -> bool:
    """The audit has no schema, so look for the fact as a flag or as a one-word value."""
    words = (key if value is True else as_text(value) for key, value in audit.items())
    return any(" " not in word and _UNATTENDED.search(word) for word in words)


def _doubt_statuses(evidence: Evidence, notes: Notes) -> None:
    """A status that we cannot read, or that sounds like a stop, is no pass."""
    for document in evidence.every("task-clarification", *(kind for kind, _, _ in _STATUS_FIELDS)):
        if document["state"] == "unreadable":
            message = f"The {document['title'].lower()} cannot be read, and it may block the plan."
            notes.cannot_tell("status", "unreadable-status", message, document["path"])
    for kind, key, known in _STATUS_FIELDS:
        content, title = evidence.content(kind), BY_KIND[kind].title
        if not content or (status := as_status(content.get(key))) in known:
            continue
        if _SOUNDS_LIKE_A_STOP.search(status):
            message = f"The {title.lower()} says `{status}`, which the harness does not know."
            notes.cannot_tell("status", "unknown-status", message, evidence.path(kind))
        else:
            found = f"it says `{status}`" if status else "it states none"
            notes.lacks(f"{title} with a status that the harness knows ({found})")


def _blockers(evidence: Evidence) -> Iterator[_Blocker]:
    if clarification := evidence.content("task-clarification"):
        problems = []
        if (status := as_status(clarification.get("status"))) != "ready":
            problems.append(f"its status is `{status}`" if status else "it has no status")
        if len(as_text(clarification.get("clarified_task")).strip()) < 8:
            problems.append("the clarified task is under 8 characters")
        if questions := as_texts(clarification.get("unresolved_questions")):
            problems.append(f"it leaves {count(len(questions), 'question')} unresolved")
        if problems:
            message = f"The task clarification is not ready: {listing(problems)}."
            yield _Blocker(
                "task-unclear",
                message,
                "task-clarification",
                ("status",),
                "missing:task-clarification",
            )

    status = as_status(evidence.content("plan-phase-status").get("plan_status"))
    if status in ("partial", "needs_clarification"):
        message = f"The recorded plan status is `{status}`."
        yield _Blocker(
            "plan-status", message, "plan-phase-status", ("plan_status",), f"plan_status:{status}"
        )

    context = evidence.content("planning-context")
    if (status := as_word(context.get("status"))) in ("partial", "failed", "error"):
        message = f"The planning context's status is `{status}`."
        yield _Blocker(
            "context-status", message, "planning-context", ("status",), f"planning-context:{status}"
        )
    for lane in ("architecture", "structure", "semantic"):
        where = ("coverage", lane, "status")
        allowed = ("", "ok", "partial", "skipped" if lane == "semantic" else "")
        if (status := as_word(at(context, *where))) not in allowed:
            message = (
                f"The planning context's {lane} coverage is `{status}`, which cannot be waived."
            )
            yield _Blocker("context-coverage", message, "planning-context", where)


def _absences(evidence: Evidence, risk: str | None) -> Iterator[tuple[str, str | None]]:
    """What is missing, each with the waiver reason that excuses it."""
    wanted = {
        "plan-packet": None,
        "task-clarification": "missing:task-clarification",
        "planning-context": "missing:planning-reconnaissance",
        **dict.fromkeys(("decomposition", "hypothesis")),
        **dict.fromkeys(() if risk == "low" else ("implementation-research", "stack")),
    }
    if evidence.has(*_SCOUTS) and not evidence.has("planning-context"):
        del wanted["planning-context"]
    for kind, waiver in wanted.items():
        if not evidence.has(kind):
            copy = " as its own file" if evidence.research(kind) else ""
            yield BY_KIND[kind].title + copy, waiver
    for document in evidence.every(*wanted, "plan-phase-waiver"):
        if document["state"] == "unreadable":
            yield f"{document['title']} that can be read", None

    context = evidence.content("planning-context")
    for lane in ("architecture", "structure") if context else ():
        if not at(context, "coverage", lane, "status"):
            yield f"{lane.capitalize()} coverage in the planning context", None
    packet = evidence.content("plan-packet")
    fields = [*_PACKET_FIELDS, *["execution_plan"] * (packet.get("contract_version") == "1.1.0")]
    if packet and (empty := [f"`{field}`" for field in fields if not packet.get(field)]):
        yield f"{listing(empty)} in the plan packet", None
