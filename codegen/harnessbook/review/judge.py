"""Makes the record of a run: validated, judged and masked."""

from typing import cast

from harnessbook.core.loose import as_text, as_word
from harnessbook.core.masking import mask_value
from harnessbook.review.approval import doubt_approval, judge_prerequisites, recorded_approval
from harnessbook.review.contracts import Contracts
from harnessbook.review.dag_gate import judge_dag
from harnessbook.review.debate_evidence import missing_debate_evidence
from harnessbook.review.documents import describe_documents
from harnessbook.review.evidence import Evidence
from harnessbook.review.notes import Notes
from harnessbook.review.objections import compare_revision_flag, open_objections
from harnessbook.review.outcome import judge_outcome, next_command
from harnessbook.review.plan import Plan, level
from harnessbook.review.record import FORMAT, RunRecord, Verdict
from harnessbook.review.review_gate import judge_review
from harnessbook.review.staleness import mark_stale
from harnessbook.review.timing import run_time
from harnessbook.sources.runs import Run

_TASK_FIELDS = (
    ("run-context", "task_summary"),
    ("task-clarification", "clarified_task"),
    ("plan-packet", "scope"),
    ("decomposition", "problem_restatement"),
)


def judge(run: Run, contracts: Contracts) -> RunRecord:
    notes = Notes(run)
    documents = describe_documents(run, contracts, notes)
    evidence = Evidence(documents)
    mark_stale(evidence, replanned=bool(run.revisions))

    plan = Plan(evidence.content("plan-packet"))
    risk = level((plan.packet or evidence.content("task-clarification")).get("risk_level"))
    dag = judge_dag(plan, evidence, notes)
    review = judge_review(evidence, risk, notes)
    waivers = judge_prerequisites(evidence, risk, notes)
    compare_revision_flag(evidence, notes)
    verdict: Verdict = "unknown"
    if any(reason["blocks"] for reason in notes.reasons):
        verdict = "blocked"
    elif not notes.reasons:
        verdict = "ready"

    approval = recorded_approval(evidence)
    if approval["approved"]:
        doubt_approval(approval, evidence, notes, blocked=verdict == "blocked")
    outcome = judge_outcome(evidence, notes)
    tasks = (as_text(evidence.content(kind).get(key)).strip() for kind, key in _TASK_FIELDS)
    record = RunRecord(
        format=FORMAT,
        run_id=run.id,
        path=run.path,
        task=next(filter(None, tasks), ""),
        plan_id=as_text(plan.packet.get("plan_id")) or None,
        task_id=as_text(plan.packet.get("task_id")) or None,
        planned_files=sorted(
            {path for part in (*plan.items, *plan.lakes) for path in part.texts("files")}
        ),
        time=run_time(run),
        risk=risk,
        run_status=as_word(evidence.content("run-context").get("status")) or None,
        verdict=verdict,
        reasons=notes.reasons,
        approval=approval,
        waivers=waivers,
        outcome=outcome,
        next_command=next_command(
            evidence, may_run=approval["approved"] and verdict != "blocked", outcome=outcome
        ),
        dag=dag,
        review=review,
        evidence_missing=[*notes.evidence_missing, *missing_debate_evidence(review, evidence)],
        objections=open_objections(plan, evidence, outcome),
        findings=notes.findings,
        revisions=len(run.revisions),
        documents=documents,
    )
    return _sealed(record)


def _sealed(record: RunRecord) -> RunRecord:
    """Drop the logs, and mask names and messages. What is shown was masked as it was read."""
    contents = []
    for document in record["documents"]:
        contents.append(document["content"] if document["state"] == "shown" else None)
        document["content"] = None
    masked = cast(RunRecord, mask_value(record, by_name=False))
    for document, content in zip(masked["documents"], contents, strict=True):
        document["content"] = content
    return masked
