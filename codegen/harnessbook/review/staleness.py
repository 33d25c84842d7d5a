"""Marks the files that may describe an earlier plan or an earlier attempt.

File times do not survive a copy or a clone, so only the files' contents decide.
"""

from harnessbook.core.loose import as_count, as_word, at
from harnessbook.review.evidence import Evidence
from harnessbook.review.outcome import AFTER_EXECUTION, steer_attempts

_LEFT_BY_REVIEW = (*AFTER_EXECUTION, "benchmark-log", "eval-benchmark", "sentrux-signal")


def mark_stale(evidence: Evidence, *, replanned: bool) -> None:
    kinds: list[str] = []
    if as_word(evidence.content("eval-verdict").get("status")) == "stale":
        kinds += ["eval-verdict", "review-outcome", "adversary-report"]
    outcome = evidence.content("review-outcome")
    reviewed = as_count(outcome.get("steer_attempt"))
    steering = evidence.content("steer-state").get("active") is True
    passed = as_word(outcome.get("remediation_class")) == "pass"
    if passed and steering and reviewed is not None and reviewed < steer_attempts(evidence):
        kinds += ["eval-verdict", "review-outcome"]  # The code has been changed since it passed.
    tier = outcome.get("review_tier")
    tier = tier or evidence.content("steer-state").get("last_review_tier")
    if as_word(tier) == "lite" and steer_attempts(evidence) >= 2:
        kinds.append("adversary-report")  # A lite review skips the adversary.
    if replanned:
        kinds += _left_behind(evidence)
        rounds = {document["round"] for document in evidence.every("review-round")}
        if _debated_again(evidence) or evidence.has("review-round-consolidated"):
            rounds.add(1)
        for document in evidence.every("validation-turn", "sprint-audit"):
            document["stale"] = document["round"] not in rounds
    for document in evidence.every(*kinds):
        document["stale"] = True


def _left_behind(evidence: Evidence) -> list[str]:
    """A replan moves the messenger and the log away, so what they hold now is about this plan."""
    kinds = []
    if not _debated_again(evidence):
        kinds.append("review-round-parallel-probes")
    if not evidence.has("state", "debate-log"):
        kinds.append("plan-debate-eligibility")
    if not evidence.debate_events("consensus"):
        kinds.append("consensus")
    context = evidence.content("run-context")
    reviewed_again = as_word(context.get("phase")) in ("evaluate", "adversary", "merge")
    reviewed_again |= as_word(context.get("last_completed_step")) in ("review", "steer")
    if not (context.get("plan_ready") is True and reviewed_again):
        kinds += _LEFT_BY_REVIEW
    return kinds


def _debated_again(evidence: Evidence) -> bool:
    integrated = at(evidence.content("state"), "rounds", "1", "integrator_posted")
    return integrated is True or bool(evidence.debate_events("round"))
