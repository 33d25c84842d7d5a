"""The DAG gate: is the execution plan complete, and can its work be ordered?"""

from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from harnessbook.core.documents import Location
from harnessbook.core.graphs import Reach, cycles, longest_chain
from harnessbook.core.loose import as_word, at
from harnessbook.core.wording import count, listing
from harnessbook.review.evidence import Evidence
from harnessbook.review.notes import Notes
from harnessbook.review.plan import Plan, level
from harnessbook.review.plan_warnings import plan_warnings, unordered_sharers
from harnessbook.review.record import Dag

MAX_WORK_ITEMS = 10_000

Fault = tuple[str, str, Location]

# Phases, work items, acceptance checks and risks.
_MINIMUMS = {"low": (2, 2, 3, 0), "med": (3, 4, 5, 3), "high": (4, 6, 8, 3)}
_ITEMS = ("execution_plan", "work_items")
_PHASES = ("execution_plan", "phases")
_CRITICAL_PATH = ("execution_plan", "schedule_metadata", "critical_path_work_item_ids")


def judge_dag(plan: Plan, evidence: Evidence, notes: Notes) -> Dag:
    file = evidence.path("plan-packet")
    if obstacle := _obstacle(evidence, plan):
        notes.cannot_tell("dag", "no-execution-plan", obstacle, file)
        return Dag(status="unknown", critical_path=[], order=[], cycles=[])

    loops = cycles(plan.graph)
    reach = None if loops else Reach(plan.graph)
    order = list(reach.position) if reach else []
    longest = longest_chain(plan.graph, order) if reach else []
    path_fault = _critical_path_fault(plan, longest)
    faults = [
        *_cycle_faults(plan, loops),
        *_size_faults(plan),
        *_id_faults(plan),
        *_reference_faults(plan),
    ]
    if reach:
        faults += _shared_file_faults(plan, reach)
    if path_fault and len(longest) >= 3:
        faults.append(("critical-path", path_fault, _CRITICAL_PATH))
    for rule, message, where in faults:
        notes.block("dag", rule, message, file, where)
    for rule, message, where in plan_warnings(plan, reach):
        notes.warn(rule, message, file, where)

    declared = plan.declared_critical_path
    critical_path = declared if declared and longest and not path_fault else longest
    if critical_path != longest and len(longest) >= 3:
        message = (
            "The declared critical path is one of several equally long ones. The harness's "
            f"script may reject it, as it expects {_chain(longest)}."
        )
        notes.find("critical-path-tie", "note", message, file, notes.line(file, _CRITICAL_PATH))

    dag = Dag(
        status="fail" if faults else "pass", critical_path=critical_path, order=order, cycles=loops
    )
    _compare_with_stored(dag, evidence, notes)
    return dag


def _obstacle(evidence: Evidence, plan: Plan) -> str | None:
    if not evidence.has("plan-packet"):
        return "The run has no plan packet."
    if at(evidence.latest("plan-packet"), "state") == "unreadable":
        return "The plan packet cannot be read."
    if not isinstance(plan.packet.get("execution_plan"), dict):
        return "The plan packet has no readable execution plan."
    if len(plan.items) > MAX_WORK_ITEMS:
        return f"The plan has more than the limit of {MAX_WORK_ITEMS:,} work items."
    return None


def _cycle_faults(plan: Plan, loops: list[list[str]]) -> Iterator[Fault]:
    index = {item.id: item.index for item in plan.items}
    for loop in loops:
        message = (
            f"Work items form a cycle, each needing the next: {_chain([*loop, loop[0]])}."
            if len(loop) > 1
            else f"`{loop[0]}` depends on itself, which is a cycle."
        )
        yield "cycle", message, (*_ITEMS, index[loop[0]], "depends_on")


def _size_faults(plan: Plan) -> Iterator[Fault]:
    risk = level(plan.packet.get("risk_level")) or "med"
    lists = (
        ("phase", plan.phases, _PHASES),
        ("work item", plan.items, _ITEMS),
        ("acceptance check", plan.checks, ("acceptance_checks",)),
        ("risk", plan.risks, ("execution_plan", "risk_register")),
    )
    for (noun, parts, where), least in zip(lists, _MINIMUMS[risk], strict=True):
        # Risks are not cited by id, so one without an id still counts.
        have = len({part.id or part.index for part in parts})
        if have < least:
            message = f"A {risk}-risk plan needs {count(least, noun)}; this one has {have}."
            yield "plan-too-small", message, where


def _id_faults(plan: Plan) -> Iterator[Fault]:
    lists = (
        ("work item", plan.items, _ITEMS),
        ("phase", plan.phases, _PHASES),
        ("acceptance check", plan.checks, ("acceptance_checks",)),
    )
    for noun, parts, where in lists:
        uses = Counter(part.id for part in parts)
        for part in parts:
            if not part.id:
                yield (
                    "missing-id",
                    f"The {noun} at position {part.index + 1} has no id.",
                    (*where, part.index),
                )
            elif (times := uses.pop(part.id, 1)) > 1:
                message = f"{count(times, noun)} have the same id, `{part.id}`."
                yield "repeated-id", message, (*where, part.index)


def _reference_faults(plan: Plan) -> Iterator[Fault]:
    for phase in plan.phases:
        where, name = (*_PHASES, phase.index), f"Phase `{phase.id}`"
        if not phase.texts("exit_criteria"):
            yield "incomplete-phase", f"{name} has no exit criteria.", where
        if not phase.texts("work_item_ids"):
            yield "incomplete-phase", f"{name} lists no work items.", where
        if unknown := [i for i in phase.texts("work_item_ids") if i not in plan.graph]:
            yield (
                "unknown-reference",
                f"{name} lists {_absent(unknown)}.",
                (*where, "work_item_ids"),
            )

    phases = {phase.id for phase in plan.phases if phase.id}
    checks = {check.id for check in plan.checks}
    for item in plan.items:
        where, name = (*_ITEMS, item.index), f"`{item.id or f'Work item {item.index + 1}'}`"
        if (phase_id := item.text("phase_id")) not in phases:
            problem = f"is in phase {_absent([phase_id])}" if phase_id else "has no phase"
            yield "unknown-reference", f"{name} {problem}.", (*where, "phase_id")
        if unknown := [i for i in item.texts("depends_on") if i not in plan.graph]:
            yield (
                "unknown-reference",
                f"{name} depends on {_absent(unknown)}.",
                (*where, "depends_on"),
            )
        if unknown := [i for i in item.texts("acceptance_check_ids") if i not in checks]:
            message = f"{name} cites the acceptance check {_absent(unknown)}."
            yield "unknown-reference", message, (*where, "acceptance_check_ids")
        if not item.texts("files") and item.fields.get("non_code") is not True:
            yield (
                "item-without-files",
                f"{name} names no files and is not marked `non_code`.",
                where,
            )

    cited = {check_id for item in plan.items for check_id in item.texts("acceptance_check_ids")}
    for check in plan.checks:
        if check.id and check.id not in cited:
            message = f"No work item cites the acceptance check `{check.id}`."
            yield "uncovered-check", message, ("acceptance_checks", check.index)


def _shared_file_faults(plan: Plan, reach: Reach) -> Iterator[Fault]:
    for path, first, second in unordered_sharers(plan, reach, same_phase=True):
        message = (
            f"`{first.id}` and `{second.id}` both change `{path}` in one phase, "
            "and neither depends on the other."
        )
        yield "shared-file", message, (*_ITEMS, second.index, "files")


def _critical_path_fault(plan: Plan, longest: list[str]) -> str | None:
    declared = plan.declared_critical_path
    if not declared:
        return None
    if unknown := [item_id for item_id in declared if item_id not in plan.graph]:
        return f"The declared critical path names {_absent(unknown)}."
    for before, after in pairwise(declared):
        if before not in plan.graph[after]:
            return (
                "The declared critical path is not a dependency chain: "
                f"`{after}` does not depend on `{before}`."
            )
    if len(declared) < len(longest):
        return (
            f"The declared critical path has {count(len(declared), 'item')}, "
            f"but the longest chain has {len(longest)}: {_chain(longest)}."
        )
    return None


def _compare_with_stored(dag: Dag, evidence: Evidence, notes: Notes) -> None:
    places = (
        ("plan-packet", ("execution_plan", "dag_validation", "status")),
        ("research-brief", ("dag_validation", "status")),
        ("plan-dag-validation", ("status",)),
    )
    for kind, where in places:
        stored = as_word(at(evidence.content(kind), *where))
        if stored in ("pass", "fail") and stored != dag["status"]:
            ours = dag["status"]
            message = f"The stored DAG verdict, `{stored}`, differs from the recomputed `{ours}`."
            notes.warn("stored-verdict-differs", message, evidence.path(kind), where)


def _absent(ids: list[str]) -> str:
    return f"{listing(f'`{i}`' for i in ids)}, which {'does' if len(ids) == 1 else 'do'} not exist"


def _chain(ids: list[str]) -> str:
    shown = [f"`{item_id}`" for item_id in ids]
    return " → ".join(shown if len(shown) <= 12 else [*shown[:9], "…", *shown[-2:]])
