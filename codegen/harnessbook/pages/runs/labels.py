"""A record's facts as the words and badges that the run page and the runs index share."""

from markupsafe import Markup

from harnessbook.core.wording import shorten
from harnessbook.pages.badges import badge
from harnessbook.review.record import RunRecord

NOT_EXECUTED = "not executed"


def title_of(record: RunRecord) -> str:
    return shorten(record["task"].replace("`", ""), 120) or record["run_id"]


def when(time: str | None) -> str:
    return f"{time[:10]} {time[11:16]} UTC" if time else ""


def outcome_word(record: RunRecord) -> str:
    outcome = record["outcome"]
    return outcome["remediation_class"] or outcome["status"] if outcome else NOT_EXECUTED


def outcome_badge(record: RunRecord) -> Markup:
    return badge(outcome_word(record))


def risk_badge(record: RunRecord) -> Markup:
    return badge(record["risk"] or "not stated")


def approval_word(record: RunRecord) -> str:
    approval = record["approval"]
    if approval["unattended"]:
        return "unattended bypass"
    return "approved" if approval["approved"] else "not approved"


def approval_badge(record: RunRecord) -> Markup:
    return badge(approval_word(record))


def profile_words(record: RunRecord) -> str:
    review = record["review"]
    guessed = " (guessed)" if review["profile_source"] == "guessed" else ""
    return f"{review['profile']} profile{guessed}" if review["rounds"] else ""


def steering_words(record: RunRecord) -> str:
    outcome = record["outcome"]
    if outcome is None:
        return ""
    return f"{outcome['steer_attempts']} of {outcome['steer_max_attempts']} steer attempts"
