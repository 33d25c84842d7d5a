"""What came of executing the plan, and which command comes next."""

from typing import Literal

from harnessbook.core.loose import as_count, as_status, as_texts, as_word, at, is_raised
from harnessbook.review.evidence import Evidence
from harnessbook.review.notes import Notes
from harnessbook.review.record import Outcome

AFTER_EXECUTION = (
    *("executor-summary", "eval-verdict", "adversary-report", "review-outcome", "repair-brief"),
    "steer-state",
)
ROUTES = {
    "pass": "/harness-policy-status",
    "implementation_gap": "/harness-steer",
    "plan_gap": "/harness-plan",
    "rollback": "/harness-incident",
    "inconclusive": "/harness-review",
}
_STEPS_AFTER_EXECUTION = ("execute", "review", "steer")
_DEFAULT_STEER_ATTEMPTS = 3

_Status = Literal["pass", "fail", "inconclusive", "stale", "unreviewed"]


def judge_outcome(evidence: Evidence, notes: Notes) -> Outcome | None:
    """None before execution."""
    if not evidence.has(*AFTER_EXECUTION) and _last_step(evidence) not in _STEPS_AFTER_EXECUTION:
        return None
    stored = as_status(evidence.current("review-outcome").get("remediation_class"))
    derived = _derive(evidence)
    remediation = _reconcile(stored, derived, evidence, notes) if stored in ROUTES else derived
    attempts, allowed = steer_attempts(evidence), _allowed_attempts(evidence)
    command = ROUTES[remediation or "inconclusive"]
    if remediation == "implementation_gap" and attempts >= allowed:
        command = "/harness-plan"
    failed = [
        *as_texts(evidence.current("review-outcome").get("failed_acceptance_check_ids")),
        *as_texts(evidence.current("eval-verdict").get("failed_checks")),
    ]
    return Outcome(
        status=_status(remediation, evidence),
        remediation_class=remediation,
        source="recorded" if remediation == stored else "derived",
        steer_attempts=attempts,
        steer_max_attempts=allowed,
        failed_checks=list(dict.fromkeys(failed)),
        next_command=command,
    )


def next_command(evidence: Evidence, *, may_run: bool, outcome: Outcome | None) -> str:
    """`may_run` says that the plan is approved and nothing blocks it."""
    if as_word(evidence.content("run-context").get("status")) == "aborted":
        return "/harness-plan"
    # After a replan, all that execution left is about the earlier plan.
    results = evidence.every(*AFTER_EXECUTION)
    if outcome and not (results and all(document["stale"] for document in results)):
        return outcome["next_command"]
    if as_word(evidence.content("eval-verdict").get("status")) == "stale" and may_run:
        return "/harness-review"
    return "/harness-run" if may_run else "/harness-plan"


def steer_attempts(evidence: Evidence) -> int:
    counts = (
        evidence.content("steer-state").get("attempt"),
        evidence.content("run-context").get("steer_attempt"),
        evidence.content("review-outcome").get("steer_attempt"),
    )
    return next((number for number in map(as_count, counts) if number is not None), 0)


def _last_step(evidence: Evidence) -> str:
    return as_word(evidence.content("run-context").get("last_completed_step"))


def _allowed_attempts(evidence: Evidence) -> int:
    state = evidence.content("steer-state")
    allowed = as_count(state.get("max_attempts"))
    allowed = allowed or as_count(evidence.content("run-context").get("steer_max_attempts"))
    return (allowed or _DEFAULT_STEER_ATTEMPTS) + (state.get("burst_used") is True)


def _derive(evidence: Evidence) -> str | None:
    """The remediation class that the evaluator's verdict calls for, if there is one."""
    verdict = evidence.current("eval-verdict")
    if not verdict:
        return None
    if as_word(verdict.get("status")) == "pass":
        if is_raised(evidence.current("adversary-report").get("block_merge")):
            return "implementation_gap"
        unreadable = at(evidence.latest("adversary-report"), "state") == "unreadable"
        return "inconclusive" if unreadable else "pass"
    action = as_word(verdict.get("recommended_action"))
    checks = " ".join(as_texts(verdict.get("failed_checks"))).lower()
    if action == "replan" or any(f"scope{gap}drift" in checks for gap in "_- "):
        return "plan_gap"
    return "rollback" if action == "rollback" else "inconclusive"


def _reconcile(stored: str, derived: str | None, evidence: Evidence, notes: Notes) -> str:
    """The orchestrator may know more than the verdict says, but cannot make a failure a pass."""
    reviews = evidence.every("eval-verdict", "adversary-report")
    if stored == "pass" and any(d["state"] == "unreadable" and not d["stale"] for d in reviews):
        derived = "inconclusive"
    elif derived == "inconclusive":
        status = as_status(evidence.current("eval-verdict").get("status"))
        derived = None if stored != "pass" or status in ("conditional_pass", "passed") else derived
    if derived in (None, stored):
        return stored
    message = (
        f"The stored outcome is `{stored}`, but the verdict and adversary report give `{derived}`."
    )
    notes.warn(
        "stored-verdict-differs", message, evidence.path("review-outcome"), ["remediation_class"]
    )
    return derived if stored == "pass" and derived else stored


def _status(remediation: str | None, evidence: Evidence) -> _Status:
    if remediation is None:
        reviews = evidence.every("eval-verdict", "review-outcome")
        if any(document["stale"] for document in reviews):
            return "stale"
        return "inconclusive" if reviews or _last_step(evidence) == "review" else "unreviewed"
    if remediation == "pass":
        return "pass"
    return "inconclusive" if remediation == "inconclusive" else "fail"
