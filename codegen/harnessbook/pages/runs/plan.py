"""The plan's sections: scope, lakes and risks."""

from collections.abc import Iterator

from markupsafe import Markup

from harnessbook.core.loose import as_mapping
from harnessbook.core.wording import count
from harnessbook.pages.badges import badge
from harnessbook.pages.page import Section
from harnessbook.pages.parts import DASH, common, join, stack
from harnessbook.pages.runs.view import RunView, run_macros
from harnessbook.pages.runs.work import work_section
from harnessbook.review.plan import LEVELS, Part, level

_FIRST = ("scope", "assumptions", "executor_strategy")
_OWN_SECTIONS = (
    "phases",
    "work_items",
    "lakes",
    "risk_register",
    "sprint_contract",
    "executor_strategy",
)


def plan_sections(view: RunView) -> Iterator[Section]:
    packet = view.evidence.latest("plan-packet")
    if packet is None:
        return
    plan = view.plan
    if packet["state"] == "unreadable":
        yield Section("plan", "Plan", view.fold(packet))
        return
    overview = {key: plan.packet[key] for key in _FIRST if key in plan.packet}
    if strategy := plan.execution.get("executor_strategy"):
        same = overview.setdefault("executor_strategy", strategy) == strategy
        overview.update({} if same else {"execution_plan_strategy": strategy})
    contract = plan.execution.get("sprint_contract")
    shown = [
        *_FIRST,
        "acceptance_checks",
        "rollback_plan",
        *["execution_plan"] * bool(plan.execution),
    ]
    others = {key: value for key, value in plan.execution.items() if key not in _OWN_SECTIONS}
    body = [
        Markup('<div id="{}">{}</div>').format(view.place(packet), view.rest(overview)),
        _fold("Sprint contract", view, contract, "definition_of_done", opened=True),
        _fold(
            "Rollback", view, plan.packet.get("rollback_plan"), "rollback_artifacts.revert_command"
        ),
        common.fold(
            run_macros.summary("The packet's other fields", "", ""),
            join([view.rest(plan.packet, *shown), view.rest(others)]),
        ),
    ]
    yield Section("plan", "Plan", join(body))
    if plan.items or plan.phases:
        yield work_section(view)
    if plan.lakes:
        yield _lakes(view)
    if plan.risks:
        yield _risks(view)


def _fold(title: str, view: RunView, value: object, gist: str, *, opened: bool = False) -> str:
    if value is None:
        return ""
    summary = run_macros.summary(title, "", join(view.gist(as_mapping(value), "", gist)))
    return Markup(common.fold(summary, view.rest(value), "", opened))


def _lakes(view: RunView) -> Section:
    members: dict[str, list[Part]] = {}
    for item in view.plan.items:
        members.setdefault(item.text("lake_id"), []).append(item)
    rows = [
        (
            stack(
                view.heading_of(lake, "title"),
                view.rest(lake.fields, "lake_id", "id", "title", "outcome", "done_criteria"),
            ),
            view.field(lake, "outcome"),
            view.field(lake, "done_criteria"),
            join(map(view.part_link, members.get(lake.id, ())), " ") or DASH,
        )
        for lake in view.plan.lakes
    ]
    anchors = [view.anchor(lake) for lake in view.plan.lakes]
    return Section(
        "lakes",
        "Lakes",
        common.table(["Lake", "Outcome", "Done when", "Work items"], rows, anchors, "hb-parts"),
        3,
    )


def _risks(view: RunView) -> Section:
    cells: dict[tuple[str | None, str | None], list[Markup]] = {}
    for risk in view.plan.risks:
        place = (level(risk.fields.get("likelihood")), level(risk.fields.get("impact")))
        cells.setdefault(place, []).append(view.part_link(risk))
    grid = [
        (
            likelihood,
            [
                (row + column, cells.get((likelihood, impact), []))
                for column, impact in enumerate(LEVELS)
            ],
        )
        for row, likelihood in reversed(list(enumerate(LEVELS)))
    ]
    unrated = sum(len(links) for place, links in cells.items() if None in place)
    known = (
        "risk_id",
        "id",
        "description",
        "likelihood",
        "impact",
        "mitigation",
        "linked_work_item_ids",
    )
    rows = [
        (
            stack(
                view.heading_of(risk, "description", strong=False), view.rest(risk.fields, *known)
            ),
            view.field(risk, "likelihood"),
            view.field(risk, "impact"),
            view.field(risk, "mitigation"),
            view.id_links("item", risk.texts("linked_work_item_ids")) or DASH,
        )
        for risk in view.plan.risks
    ]
    anchors = [view.anchor(risk) for risk in view.plan.risks]
    body = [
        run_macros.risk_grid(grid, LEVELS) if unrated < len(rows) else "",
        badge(f"{count(unrated, 'risk')} not rated", "warn") if unrated else "",
        common.table(
            ["Risk", "Likelihood", "Impact", "Mitigation", "Work items"], rows, anchors, "hb-parts"
        ),
    ]
    return Section("risks", "Risks", join(body), 3)
