"""The review gate: did the debate cover what its profile asks, and end ready?"""

from dataclasses import dataclass
from typing import Literal

from harnessbook.core.documents import Json
from harnessbook.core.loose import as_mapping, as_number, as_word, at
from harnessbook.core.wording import count, listing
from harnessbook.review.evidence import Evidence
from harnessbook.review.notes import Notes
from harnessbook.review.record import GateStatus, Review, Round, RunDocument

FOCUSES = ("spec", "wbs", "schedule", "quality")
BLOCK_THRESHOLDS = {"correctness": 0.7, "security": 0.7, "architecture": 0.8, "test_integrity": 0.8}
ROUND_KINDS = ("review-round-consolidated", "review-round-parallel-probes", "review-round")

_Source = Literal["messenger", "eligibility", "log", "guessed"]


@dataclass(frozen=True)
class Profile:
    focuses: tuple[str, ...]
    least_rounds: int
    most_rounds: int


PROFILES = {
    "full": Profile(FOCUSES, 4, 12),
    "standard": Profile(FOCUSES, 1, 12),
    "light": Profile(("spec", "quality"), 2, 8),
    "fast": Profile(("spec", "quality"), 1, 2),
}


def judge_review(evidence: Evidence, risk: str | None, notes: Notes) -> Review:
    documents = [document for document in evidence.every(*ROUND_KINDS) if not document["stale"]]
    # Named rounds count as round 1, and the stable sort leaves `-r1` after them.
    rounds = sorted(map(_round, documents), key=lambda entry: entry["number"])
    focuses = {entry["focus"] for entry in rounds}
    covered = [focus for focus in FOCUSES if focus in focuses or "all" in focuses]
    name, source = _recorded_profile(evidence) or (_guess(documents, covered, risk), "guessed")
    required = PROFILES[name].focuses
    review = Review(
        status="unknown",
        profile=name,
        profile_source=source,
        required=list(required),
        covered=covered,
        missing=[focus for focus in required if focus not in covered],
        rounds=rounds,
    )
    review["status"] = _status(review, evidence, notes)
    if rounds:
        _warn(review, evidence, risk, notes)
    return review


def least_rounds(review: Review, evidence: Evidence) -> int:
    mode = at(evidence.current("plan-debate-eligibility"), "review_gate_strategy", "mode")
    mode = mode or evidence.content("state").get("review_gate_mode")
    older_standard = review["profile"] == "standard" and as_word(mode) == "threaded"
    return 4 if older_standard else PROFILES[review["profile"]].least_rounds


def was_forced(evidence: Evidence) -> bool:
    """An unattended run marks its last round ready and makes up a consensus."""
    records = [evidence.current("consensus"), *evidence.debate_events("consensus")[-1:]]
    records += [doc["content"] for doc in evidence.every(*ROUND_KINDS) if not doc["stale"]]
    return any(at(record, "headless_bypass") for record in records)


def blocking_scores(content: Json) -> list[str]:
    scores = as_mapping(at(content, "severity_scores"))
    return [
        f"{name.replace('_', ' ')} {score} (blocks at {limit})"
        for name, limit in BLOCK_THRESHOLDS.items()
        if (score := as_number(scores.get(name))) is not None and score >= limit
    ]


def _round(document: RunDocument) -> Round:
    readable = document["state"] != "unreadable"
    return Round(
        number=1 if document["round"] is None else document["round"],
        focus=as_word(at(document["content"], "debate_round_focus")),
        ready=at(document["content"], "review_gate_ready") is True if readable else None,
        file=document["path"],
    )


def _recorded_profile(evidence: Evidence) -> tuple[str, _Source] | None:
    opened = evidence.debate_events("open")[-1:]
    candidates: list[tuple[Json, _Source]] = [
        (evidence.content("state").get("debate_profile"), "messenger"),
        (evidence.current("plan-debate-eligibility").get("profile"), "eligibility"),
        *((at(event, "debate_profile") or at(event, "profile"), "log") for event in opened),
    ]
    known = ((as_word(name), source) for name, source in candidates if as_word(name) in PROFILES)
    return next(known, None)


def _guess(documents: list[RunDocument], covered: list[str], risk: str | None) -> str:
    kinds = {document["kind"] for document in documents}
    if "review-round-parallel-probes" in kinds:
        return "standard"
    if "review-round-consolidated" in kinds:
        return "fast"
    if risk == "low" and covered and set(covered) <= set(PROFILES["light"].focuses):
        return "light"
    return "full" if risk == "high" else "standard"


def _status(review: Review, evidence: Evidence, notes: Notes) -> GateStatus:
    if file := _recorded_block(evidence):
        stale = at(evidence.latest("consensus"), "stale") and file == evidence.path("consensus")
        message = "The debate's recorded decision is `block`"
        message += ". It is stale, but no later consensus lifts it." if stale else "."
        notes.block("review", "consensus-block", message, file, ["policy_decision"])
        return "fail"
    if obstacle := _obstacle(review, evidence):
        notes.cannot_tell("review", *obstacle)
        return "unknown"

    last, profile = review["rounds"][-1], f"the {review['profile']} profile"
    if review["missing"]:
        missing = listing((f"`{focus}`" for focus in review["missing"]), last="or")
        message = f"No review round covers {missing}, which {profile} requires."
        notes.block("review", "focus-missing", message, last["file"])
    if not last["ready"]:
        message = f"The last review round, round {last['number']}, is not marked ready."
        notes.block("review", "round-not-ready", message, last["file"], ["review_gate_ready"])
    if last["number"] < (least := least_rounds(review, evidence)):
        message = (
            f"The review stops at round {last['number']}; {profile} needs {count(least, 'round')}."
        )
        notes.block("review", "too-few-rounds", message, last["file"])
    return "fail" if notes.blocked("review") else "pass"


def _recorded_block(evidence: Evidence) -> str | None:
    if _is_block(evidence.content("consensus")):
        return evidence.path("consensus")
    logged = evidence.debate_events("consensus")[-1:]
    if any(map(_is_block, logged)):
        return evidence.path("debate-log")
    return None


def _is_block(consensus: Json) -> bool:
    return as_word(at(consensus, "policy_decision")).startswith("block")


def _obstacle(review: Review, evidence: Evidence) -> tuple[str, str, str | None] | None:
    rounds = review["rounds"]
    if not rounds and (stale := evidence.every(*ROUND_KINDS)):
        message = "The only review round is stale: it may describe the plan before it was revised."
        return "stale-round", message, stale[0]["path"]
    if not rounds:
        return "no-review-round", "No review round is recorded.", None
    if was_forced(evidence):
        message = "An unattended run forced the review gate, so its rounds prove nothing."
        return "forced-round", message, evidence.path("consensus") or rounds[-1]["file"]
    for entry in reversed(rounds):
        if entry["ready"] is None and (entry is rounds[-1] or review["missing"]):
            return (
                "unreadable-round",
                f"Review round {entry['number']} cannot be read.",
                entry["file"],
            )
    if at(evidence.latest("consensus"), "state") == "unreadable":
        message = "The consensus cannot be read, and it may hold a `block`."
        return "unreadable-round", message, evidence.path("consensus")
    return None


def _warn(review: Review, evidence: Evidence, risk: str | None, notes: Notes) -> None:
    last, name = review["rounds"][-1], review["profile"]
    if last["number"] > (most := PROFILES[name].most_rounds):
        message = f"The review ran to round {last['number']}; the {name} profile allows {most}."
        notes.warn("too-many-rounds", message, last["file"])
    if risk == "high" and name != "full":
        message = f"A high-risk plan calls for the full review profile, but this one had {name}."
        notes.warn("profile-too-light", message, last["file"])
    consensus = evidence.current("consensus")
    decision = as_word(consensus.get("policy_decision"))
    if decision in ("pass", "conditional_pass"):
        why = listing(blocking_scores(consensus))
        why = f"its own scores block: {why}" if why else ""
        if why := why or ("the review gate fails" if review["status"] == "fail" else ""):
            message = f"The stored consensus says `{decision}`, but {why}."
            notes.warn(
                "stored-verdict-differs", message, evidence.path("consensus"), ["policy_decision"]
            )
