"""What the harness's DAG gate leaves unchecked. None of it blocks a plan."""

from collections.abc import Iterator
from itertools import pairwise

from harnessbook.core.documents import Location
from harnessbook.core.graphs import Reach
from harnessbook.core.loose import as_list, as_text, as_texts, at
from harnessbook.review.plan import Part, Plan

Remark = tuple[str, str, Location]

_PLAN = "execution_plan"


def plan_warnings(plan: Plan, reach: Reach | None) -> Iterator[Remark]:
    """Each as rule, message and location. `reach` is None where the plan has a cycle."""
    yield from _phase_warnings(plan)
    yield from _dangling_links(plan)
    if reach:
        yield from _parallel_warnings(plan, reach)


def unordered_sharers(
    plan: Plan, reach: Reach, *, same_phase: bool
) -> Iterator[tuple[str, Part, Part]]:
    """A file, and two items that change it of which neither needs the other."""
    sharers: dict[tuple[str, str], dict[str, Part]] = {}
    for item in plan.items:
        for path in item.texts("files") if item.id else ():
            phase = item.text("phase_id") if same_phase else ""
            sharers.setdefault((path, phase), {})[item.id] = item
    for (path, _), items in sharers.items():
        # In dependency order, all pairs are ordered exactly when all neighbours are.
        for first, second in pairwise(sorted(items, key=reach.position.__getitem__)):
            in_one_phase = items[first].text("phase_id") == items[second].text("phase_id")
            if in_one_phase == same_phase and not reach.needs(second, first):
                yield path, items[first], items[second]


def _phase_warnings(plan: Plan) -> Iterator[Remark]:
    position = {phase.id: phase.index for phase in plan.phases}
    phase_of = {item.id: item.text("phase_id") for item in plan.items}
    listed_in: dict[str, list[str]] = {}
    for phase in plan.phases:
        for item_id in phase.texts("work_item_ids"):
            listed_in.setdefault(item_id, []).append(phase.id)
    for item in plan.items:
        where, phase_id = (_PLAN, "work_items", item.index), item.text("phase_id")
        if not item.id or phase_id not in position:
            continue
        if item.id not in listed_in:
            yield "phase-mismatch", f"No phase lists `{item.id}` among its work items.", where
        for other in listed_in.get(item.id, ()):
            if other != phase_id:
                yield (
                    "phase-mismatch",
                    f"`{item.id}` is in phase `{phase_id}`, but `{other}` lists it.",
                    where,
                )
        for need in plan.graph[item.id]:
            if position.get(phase_of[need], -1) > position[phase_id]:
                message = f"`{item.id}` depends on `{need}`, which is in a later phase."
                yield "needs-later-phase", message, (*where, "depends_on")


def _dangling_links(plan: Plan) -> Iterator[Remark]:
    lakes = {lake.id for lake in plan.lakes}
    for item in plan.items:
        if (lake := item.text("lake_id")) and lake not in lakes:
            message = f"`{item.id}` names the lake `{lake}`, which does not exist."
            yield "unknown-lake", message, (_PLAN, "work_items", item.index, "lake_id")
    for lake in as_texts(plan.execution.get("critical_path_lake_ids")):
        if lake not in lakes:
            message = f"The critical path names the lake `{lake}`, which does not exist."
            yield "unknown-lake", message, (_PLAN, "critical_path_lake_ids")

    links: list[tuple[str, str, Location]] = [
        (f"Risk `{risk.id}`", item_id, (_PLAN, "risk_register", risk.index))
        for risk in plan.risks
        for item_id in risk.texts("linked_work_item_ids")
    ]
    for index, entry in enumerate(as_list(plan.execution.get("wbs_dictionary"))):
        where = (_PLAN, "wbs_dictionary", index)
        links.append(("The work breakdown", as_text(at(entry, "work_item_id")), where))
    for group, place in _parallel_groups(plan):
        links += [("A parallel group", item_id, place) for item_id in group]
    for subject, item_id, place in links:
        if item_id and item_id not in plan.graph:
            yield "unknown-work-item", f"{subject} names `{item_id}`, which does not exist.", place


def _parallel_warnings(plan: Plan, reach: Reach) -> Iterator[Remark]:
    for path, first, second in unordered_sharers(plan, reach, same_phase=False):
        message = (
            f"`{first.id}` and `{second.id}` both change `{path}`, in different phases, "
            "and neither depends on the other."
        )
        yield "shared-file-across-phases", message, (_PLAN, "work_items", second.index, "files")
    unsafe = {item.id for item in plan.items if item.fields.get("parallel_safe") is False}
    for group, where in _parallel_groups(plan):
        members = [item_id for item_id in group if item_id in plan.graph]
        if pair := reach.first_dependent_pair(members):
            message = f"`{pair[0]}` depends on `{pair[1]}`, yet they are in one parallel group."
            yield "not-parallel", message, where
        for item_id in members if len(members) > 1 else ():
            if item_id in unsafe:
                yield (
                    "not-parallel",
                    f"`{item_id}` is in a parallel group but not `parallel_safe`.",
                    where,
                )


def _parallel_groups(plan: Plan) -> Iterator[tuple[list[str], Location]]:
    where = (_PLAN, "schedule_metadata", "parallel_groups")
    for index, group in enumerate(as_list(at(plan.packet, *where))):
        yield list(dict.fromkeys(as_texts(group))), (*where, index)
