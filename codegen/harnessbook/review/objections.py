"""Gathers what agents objected to and nobody settled."""

from collections.abc import Iterator

from harnessbook.core.documents import Json
from harnessbook.core.loose import (
    as_list,
    as_mapping,
    as_number,
    as_text,
    as_texts,
    as_word,
    at,
    is_raised,
)
from harnessbook.core.wording import listing
from harnessbook.review.evidence import Evidence
from harnessbook.review.notes import Notes
from harnessbook.review.plan import Plan
from harnessbook.review.record import Objection, Outcome, RunDocument
from harnessbook.review.review_gate import ROUND_KINDS, blocking_scores
from harnessbook.review.traceability import names_in, trace_changes

LEAST_TESTABILITY = 70

_Raised = Iterator[tuple[str, Json, RunDocument | None]]
_QUESTIONS = (
    ("task-clarification", "unresolved_questions"),
    ("human-required", "questions"),
    ("planning-context", "open_questions"),
    ("implementation-research", "open_questions"),
    ("stack", "open_questions"),
    ("sentrux-manifest-proposal", "open_questions"),
    ("ls-lint-manifest-proposal", "open_questions"),
)


def open_objections(plan: Plan, evidence: Evidence, outcome: Outcome | None) -> list[Objection]:
    """The gravest kinds first."""
    raised = (
        *_for_a_person(evidence),
        *_after_execution(plan, evidence, outcome),
        *_in_debate(evidence),
        *_questions(evidence),
    )
    objections: dict[str, Objection] = {}
    for kind, entries, document in raised:
        for text in map(_sentence, as_list(entries)):
            if text.strip() and document and not document["stale"]:
                objections.setdefault(text, Objection(kind=kind, text=text, file=document["path"]))
    return list(objections.values())


def revision_due(evaluation: Json) -> str | None:
    """Why the hypothesis must be revised: "" if it need not be, None if the scores do not say."""
    score = as_number(at(evaluation, "dimensions", "testability", "score"))
    relevant = at(evaluation, "relevance", "passes")
    if score is not None and score < LEAST_TESTABILITY:
        return f"its testability is {score}, under {LEAST_TESTABILITY}"
    if relevant is False:
        return "it fails the relevance check"
    return "" if score is not None and relevant is True else None


def compare_revision_flag(evidence: Evidence, notes: Notes) -> None:
    if found := evidence.research("hypothesis-validation"):
        document, evaluation = found
        stored, why = evaluation.get("revision_recommended"), revision_due(evaluation)
        if isinstance(stored, bool) and why is not None and stored != bool(why):
            fact = f"the hypothesis is due a revision: {why}" if why else "its scores call for none"
            message = f"The stored `revision_recommended` is `{as_text(stored)}`, but {fact}."
            where = ["eval"] * (document["kind"] == "research-brief") + ["revision_recommended"]
            notes.warn("stored-verdict-differs", message, document["path"], where)


def _for_a_person(evidence: Evidence) -> _Raised:
    kind = "Needs a person"
    yield kind, evidence.content("human-required").get("reason"), evidence.latest("human-required")
    consensus = evidence.content("consensus")
    if as_word(consensus.get("policy_decision")) in ("human_required", "conditional_pass"):
        decision = f"The consensus is `{as_word(consensus['policy_decision'])}`."
        yield (
            kind,
            f"{decision} {as_text(consensus.get('rationale'))}",
            evidence.latest("consensus"),
        )
    for proposal in evidence.every("sentrux-manifest-proposal", "ls-lint-manifest-proposal"):
        if is_raised(at(proposal["content"], "human_required")):
            yield (
                kind,
                f"{proposal['title']}: {as_text(at(proposal['content'], 'summary'))}",
                proposal,
            )


def _after_execution(plan: Plan, evidence: Evidence, outcome: Outcome | None) -> _Raised:
    verdict, stored = evidence.latest("eval-verdict"), evidence.latest("review-outcome")
    status = as_word(evidence.content("executor-summary").get("execution_status"))
    if status not in ("", "completed"):
        yield (
            "Executor",
            f"The executor stopped with the status `{status}`.",
            evidence.latest("executor-summary"),
        )
    yield "Failed check", at(verdict, "content", "failed_checks"), verdict
    said = {
        name
        for text in as_texts(evidence.current("eval-verdict").get("failed_checks"))
        for name in names_in(text)
    }
    failed = as_texts(at(stored, "content", "failed_acceptance_check_ids"))
    yield "Failed check", [check for check in failed if check not in said], stored
    yield "Regression", at(verdict, "content", "regression_flags"), verdict
    if plan.items:
        unplanned = [f"`{c.path}`" for c in trace_changes(plan, evidence) if not c.planned_by]
        text = (
            unplanned
            and f"The executor changed {listing(unplanned)}, which the plan does not name."
        )
        yield "Unplanned change", text, evidence.latest("executor-summary")
    report = evidence.content("adversary-report")
    minor = as_word(report.get("severity")) == "low" and not is_raised(report.get("block_merge"))
    if not (minor and outcome and outcome["status"] == "pass"):
        yield "Adversary finding", report.get("findings"), evidence.latest("adversary-report")
    if as_word(evidence.content("sentrux-signal").get("gate_status")) == "degraded":
        reasons = (
            evidence.content("sentrux-signal").get("degraded_reasons") or "The gate is degraded."
        )
        yield "Sentrux", reasons, evidence.latest("sentrux-signal")


def _in_debate(evidence: Evidence) -> _Raised:
    for document in _last_word_per_focus(evidence.every(*ROUND_KINDS)):
        yield "Blocking severity", blocking_scores(document["content"]), document
        yield "Dispute", at(document["content"], "disputes"), document
    for document in _last_word_per_focus(evidence.every("validation-turn")):
        for check in as_list(at(document["content"], "checks")):
            if (status := as_word(at(check, "status"))) in ("fail", "warn"):
                text = f"{as_text(at(check, 'id'))}: {as_text(at(check, 'evidence'))}"
                yield "Failed check" if status == "fail" else "Check warning", text, document

    brief = evidence.latest("adversary-brief")
    yield "Acceptance gap", at(brief, "content", "acceptance_gaps"), brief
    if as_word(at(brief, "content", "recommendation")) != "proceed":
        yield "Adversary finding", at(brief, "content", "failure_modes"), brief
        yield "Adversary finding", at(brief, "content", "edge_cases"), brief
    audit = evidence.latest("sprint-audit")
    for key in ("gaps", "checkpoint_issues", "done_criteria_issues"):
        yield "Sprint audit gap", at(audit, "content", key), audit
    if (found := evidence.research("hypothesis-validation")) and (why := revision_due(found[1])):
        yield "Hypothesis", f"The hypothesis is due a revision: {why}.", found[0]


def _questions(evidence: Evidence) -> _Raised:
    for kind, key in _QUESTIONS:
        if found := evidence.research(kind):
            yield "Open question", found[1].get(key), found[0]


def _last_word_per_focus(documents: list[RunDocument]) -> list[RunDocument]:
    """A later round settles an earlier one only if it has the same focus, or all of them."""
    last: dict[str, RunDocument] = {}
    for document in documents:
        focus = as_word(at(document["content"], "debate_round_focus"))
        if focus == "all" and not document["stale"]:
            last.clear()
        last[focus] = document
    return list(last.values())


def _sentence(entry: Json) -> str:
    """Agents sometimes write an object where the schema wants a sentence."""
    fields = as_mapping(entry)
    return " · ".join(map(as_text, fields.values())) if fields else as_text(entry)
