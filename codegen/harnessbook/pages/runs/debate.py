"""The review of the plan: which round covered which focus, and what each said."""

from markupsafe import Markup

from harnessbook.core.loose import as_mapping, as_number, at
from harnessbook.pages.badges import badge
from harnessbook.pages.page import Section
from harnessbook.pages.parts import common, join, tag
from harnessbook.pages.runs.view import RunView, run_macros
from harnessbook.pages.values import label
from harnessbook.review.record import Round, RunDocument
from harnessbook.review.review_gate import BLOCK_THRESHOLDS, FOCUSES, ROUND_KINDS

_SOURCES = {
    "messenger": "as the debate's state records",
    "eligibility": "as the eligibility file records",
    "log": "as the debate log records",
    "guessed": "guessed from the rounds and the risk, since none is recorded",
}


def debate_section(view: RunView) -> Section | None:
    review = view.record["review"]
    rounds = {entry["file"]: entry for entry in review["rounds"]}
    overview = []
    if rounds:
        profile = Markup("<p>{} The <b>{}</b> profile, {}.</p>")
        overview = [
            profile.format(
                badge(review["status"]), review["profile"], _SOURCES[review["profile_source"]]
            ),
            common.scrolling(
                run_macros.coverage(review, FOCUSES, [view.file_anchor(path) for path in rounds])
            ),
        ]
    body = join(
        [
            *overview,
            *(
                _round(doc, rounds.get(doc["path"]), view)
                for doc in view.evidence.every(*ROUND_KINDS)
            ),
            view.folds("validation-turn", gist="human_summary"),
            view.folds(
                "adversary-brief", "sprint-audit", status="recommendation", gist="human_summary"
            ),
            view.folds("consensus", status="policy_decision", gist="rationale"),
            view.folds("human-required", gist="reason"),
            view.folds("plan-phase-status", status="plan_status", gist="notes"),
            _waivers(view),
        ]
    )
    return Section("plan-review", "Plan review", body) if body else None


def _round(document: RunDocument, entry: Round | None, view: RunView) -> Markup:
    content = document["content"]
    gist = view.gist(content, "debate_round_focus", "round_summary")
    if entry:
        gist.insert(0, badge("ready") if entry["ready"] else badge("not ready", "warn"))
    scores = as_mapping(at(content, "severity_scores"))
    numbers = {name: score for name in scores if (score := as_number(scores[name])) is not None}
    body = None
    if numbers and len(numbers) == len(scores):
        bars = []
        for name, score in numbers.items():
            limit = BLOCK_THRESHOLDS.get(name)
            note = common.muted(f"severity; blocks at {limit}" if limit else "severity")
            bars.append(
                (
                    label(name),
                    score,
                    max(0, min(score, 1)) * 100,
                    bool(limit and score >= limit),
                    note,
                )
            )
        body = join([view.rest(content, "severity_scores"), run_macros.bars(bars)])
    # What passed is folded away; the round that holds the gate shut is not.
    last = entry is not None and entry is view.record["review"]["rounds"][-1]
    return view.fold(document, gist, body, opened=last and not at(entry, "ready"))


def _waivers(view: RunView) -> Markup:
    document = view.evidence.latest("plan-phase-waiver")
    if document is None:
        return Markup()
    gist = [
        join(
            [
                tag("code", waiver["reason"]),
                "" if waiver["used"] else " (lifts nothing)",
            ]
        )
        for waiver in view.record["waivers"][:5]
    ]
    return view.fold(document, gist, opened=True)
