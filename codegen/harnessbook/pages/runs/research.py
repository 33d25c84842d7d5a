"""The research behind a plan, each part from its own file or else from the research brief."""

from markupsafe import Markup

from harnessbook.core.documents import Json
from harnessbook.core.loose import as_mapping, as_number, at
from harnessbook.pages.badges import badge
from harnessbook.pages.page import Section
from harnessbook.pages.parts import common, join, stack
from harnessbook.pages.runs.view import RunView, run_macros
from harnessbook.pages.values import label
from harnessbook.review.objections import LEAST_TESTABILITY, revision_due
from harnessbook.sources.run_files import BRIEF_SECTIONS, BY_KIND

_GISTS = {
    "decomposition": "core_tension",
    "hypothesis": "primary.claim",
    "hypothesis-validation": "human_summary",
    "implementation-research": "recommended_approach.summary",
    "stack": "recommended_primary",
}


def research_section(view: RunView) -> Section | None:
    body = join(
        [
            view.folds("task-clarification", status="status", gist="clarified_task"),
            _planning_context(view),
            view.folds("scout-graphify", "scout-structure", "scout-semantic", gist="summary"),
            *(_part(kind, view) for kind in _GISTS),
            _rest_of_brief(view),
        ]
    )
    return Section("research", "Research", body) if body else None


def _planning_context(view: RunView) -> Markup:
    document = view.evidence.latest("planning-context")
    if document is None:
        return Markup()
    content = document["content"]
    lanes = as_mapping(at(content, "coverage"))
    body = None
    if lanes and all(isinstance(lane, dict) for lane in lanes.values()):
        rows = [
            (label(name), view.show(lane.get("status"), "status"), view.rest(lane, "status"))
            for name, lane in lanes.items()
        ]
        body = join(
            [view.rest(content, "coverage"), common.table(["Coverage", "Status", "Details"], rows)]
        )
    return view.fold(document, view.gist(content, "status", "summary"), body)


def _part(kind: str, view: RunView) -> Markup:
    found = view.evidence.research(kind)
    if found is None:
        return Markup()
    document, content = found
    gist = view.gist(content, "", _GISTS[kind])
    body = view.rest(content)
    scored = kind == "hypothesis-validation" and bool(as_mapping(content.get("dimensions")))
    if scored:
        body = join([_scores(content["dimensions"], view), view.rest(content, "dimensions")])
    if kind == "hypothesis-validation" and revision_due(content):
        gist.insert(0, badge("revision due", "warn"))
    if document["kind"] == kind:
        return view.fold(document, gist, body, opened=scored)
    source = Markup('<p class="hb-muted">From the research brief, whose copy may be partial.</p>')
    return view.fold(document, gist, join([source, body]), title=BY_KIND[kind].title, opened=scored)


def _scores(dimensions: dict[str, Json], view: RunView) -> Markup:
    bars: list[tuple[Markup, float | None, float, bool, Markup]] = []
    for name, entry in dimensions.items():
        score = as_number(at(entry, "score"))
        if score is None:
            bars.append((label(name), None, 0, False, view.show(entry)))
            continue
        reason = view.show(entry["rationale"]) if "rationale" in entry else ""
        too_low = name == "testability" and score < LEAST_TESTABILITY
        bars.append(
            (
                label(name),
                score,
                max(0, min(score, 100)),
                too_low,
                stack(reason, view.rest(entry, "score", "rationale")),
            )
        )
    return Markup(run_macros.bars(bars))


def _rest_of_brief(view: RunView) -> Markup:
    brief = view.evidence.latest("research-brief")
    if brief is None or brief["state"] == "unreadable":
        return view.fold(brief) if brief else Markup()
    used = [
        key
        for kind, key in BRIEF_SECTIONS.items()
        if (found := view.evidence.research(kind)) and found[0] is brief
    ]
    rest = view.rest(brief["content"], *used)
    return view.fold(brief, ["Its other sections"] if used else [], rest) if rest else Markup()
