"""What a reviewer is told first, in the words that the page and the reports share."""

from typing import NamedTuple

from harnessbook.core.wording import count, listing
from harnessbook.review.record import RunFinding, RunRecord

_CAUTION_RULES = ("stored-verdict-differs", "profile-too-light")


class Caution(NamedTuple):
    """Something that does not block, but that nobody should approve without knowing."""

    message: str
    file: str | None
    line: int | None = None


def failed_after_ready(record: RunRecord) -> bool:
    outcome = record["outcome"]
    return record["verdict"] == "ready" and outcome is not None and outcome["status"] == "fail"


def headline(record: RunRecord) -> str:
    """The verdict is about the plan alone, but a bare "Ready" would hide that it was tried."""
    failed = failed_after_ready(record)
    return "Ready, but execution failed" if failed else record["verdict"].capitalize()


def verdict_sentence(record: RunRecord) -> str:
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
    return f"{sentence} Its execution failed review." if failed_after_ready(record) else sentence


def next_purpose(record: RunRecord) -> str:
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


def cautions_of(record: RunRecord) -> list[Caution]:
    cautions = [
        Caution(finding["message"], file_of(finding, record), finding["line"])
        for finding in record["findings"]
        if finding["rule"] in _CAUTION_RULES
    ]
    for document in record["documents"]:
        path = document["path"]
        if document["state"] == "unreadable":
            cautions.append(Caution(f"`{path}` {document['error']}.", path, document["error_line"]))
        elif document["kind"] == "plan-phase-waiver":
            cautions += (
                Caution(f"`{waiver['reason']}` is waived: {waiver['rationale']}", path)
                for waiver in record["waivers"]
                if waiver["used"]
            )
    return cautions


def file_of(finding: RunFinding, record: RunRecord) -> str:
    """A finding's path inside the run."""
    return finding["path"].removeprefix(f"{record['path']}/")
