"""How the work items are grouped and marked, in the page's graph and in a report's."""

from itertools import pairwise

from harnessbook.review.plan import Part, Plan
from harnessbook.review.record import Dag

_WORDS = {"critical": " · critical", "cycle": " · in a cycle", "": ""}


class Marks:
    """Each item and arrow is `critical`, in a `cycle`, or has no mark."""

    def __init__(self, dag: Dag) -> None:
        self._items = dict.fromkeys(dag["critical_path"], "critical")
        self._arrows = dict.fromkeys(pairwise(dag["critical_path"]), "critical")
        for loop in dag["cycles"]:
            for item, need in pairwise([*loop, loop[0]]):
                self._items[item] = self._arrows[need, item] = "cycle"

    def of_item(self, item: str) -> str:
        return self._items.get(item, "")

    def of_arrow(self, need: str, item: str) -> str:
        return self._arrows.get((need, item), "")

    def label(self, item: str) -> str:
        return item + _WORDS[self.of_item(item)]


def grouped_items(plan: Plan) -> list[tuple[str, list[Part]]]:
    """By lake, unless the items name none or fewer arrows would point upwards by phase."""
    lakes = {lake.id for lake in plan.lakes}
    by_lake = any(item.text("lake_id") in lakes for item in plan.items)
    by_lake &= _upward(plan, "lake_id", plan.lakes) <= _upward(plan, "phase_id", plan.phases)
    key, noun, parts = (
        ("lake_id", "Lake", plan.lakes) if by_lake else ("phase_id", "Phase", plan.phases)
    )
    labels = {
        part.id: " · ".join(filter(None, (f"{noun} {part.id}", part.title))) for part in parts
    }
    members: dict[str | None, list[Part]] = {part_id: [] for part_id in labels}
    drawn: set[str] = set()  # Of two items with one id, the first is drawn.
    for item in plan.items:
        if item.id and item.id not in drawn:
            drawn.add(item.id)
            members.setdefault(item.text(key) if item.text(key) in labels else None, []).append(
                item
            )
    outside = f"In no {noun.lower()}" if labels else ""
    return [
        (outside if group is None else labels[group], items)
        for group, items in members.items()
        if items
    ]


def _upward(plan: Plan, key: str, groups: list[Part]) -> int:
    position = {group.id: group.index for group in groups}
    band = {item.id: position.get(item.text(key), len(groups)) for item in plan.items}
    return sum(band[need] > band[item] for item, needs in plan.graph.items() for need in needs)
