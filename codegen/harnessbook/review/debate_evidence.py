"""What the harness's full review gate wants beyond the round files. Its lack does not block."""

from harnessbook.core.loose import as_list, as_number, as_word, at
from harnessbook.core.wording import listing
from harnessbook.review.evidence import Evidence
from harnessbook.review.record import Review, RunDocument
from harnessbook.review.review_gate import least_rounds


def missing_debate_evidence(review: Review, evidence: Evidence) -> list[str]:
    numbers = sorted({entry["number"] for entry in review["rounds"]})
    if not numbers:
        return ["Review rounds"]
    audited = {
        entry["number"]
        for entry in review["rounds"]
        if entry["focus"] == "quality" or entry["number"] >= 4 or review["profile"] == "fast"
    }
    lanes = (
        ("validation-turn", "Validation turn", numbers),
        ("adversary-brief", "Adversary brief", numbers),
        ("hypothesis-validation", "Hypothesis evaluation", [1]),
        ("sprint-audit", "Sprint audit", sorted(audited)),
        ("transcript", "Complete debate transcript", numbers),
    )
    missing = []
    for kind, title, wanted in lanes:
        have = {doc["round"] for doc in evidence.every(kind) if _counts(doc, evidence)}
        if lacking := [str(number) for number in wanted if number not in have]:
            missing.append(f"{title} for round{'s' if lacking[1:] else ''} {listing(lacking)}")
    if not evidence.content("state"):
        missing.append("Debate messenger state")
    if len(evidence.debate_events("round")) < least_rounds(review, evidence):
        missing.append("Debate log with every round")
    if not evidence.current("consensus"):
        missing.append(
            "Consensus for the current plan" if evidence.has("consensus") else "Consensus"
        )
    elif not evidence.debate_events("consensus"):
        missing.append("Consensus event in the debate log")
    return missing


def _counts(document: RunDocument, evidence: Evidence) -> bool:
    if document["stale"] or document["state"] == "unreadable":
        return False
    if document["kind"] != "transcript":
        return True
    kinds = {as_word(at(message, "kind")) for message in as_list(document["content"])}
    state = at(evidence.content("state"), "rounds", str(document["round"]))
    exchange_cap = 1 if evidence.content("state").get("debate_profile") == "fast" else 3
    at_cap = (as_number(at(state, "exchange_count")) or 0) >= exchange_cap
    settled = at_cap or not at(state, "unresolved_claim_ids")
    return settled and {"claim", "rebuttal", "integrate"} <= kinds
