"""A plan packet as typed values, made from whatever the packet holds."""

from dataclasses import dataclass, field
from functools import cached_property

from harnessbook.core.documents import Json
from harnessbook.core.loose import as_list, as_mapping, as_text, as_texts, as_word, at

LEVELS = ("low", "med", "high")
# The harness ignores these, but a cycle among them is a cycle still.
_OTHER_NAMES_FOR_NEEDS = ("dependencies", "dependsOn", "deps")


@dataclass(slots=True)
class Part:
    """An entry of one of the plan's lists. `fields` is all that was written for it."""

    id: str
    title: str
    index: int
    fields: dict[str, Json]
    _texts: dict[str, list[str]] = field(default_factory=dict, compare=False, repr=False)

    def texts(self, key: str) -> list[str]:
        """The entries of a list field, each once."""
        if (texts := self._texts.get(key)) is None:
            texts = as_texts(self.fields.get(key))
            texts = self._texts[key] = [*dict.fromkeys(texts)] if len(texts) > 1 else texts
        return texts

    def text(self, key: str) -> str:
        return as_text(self.fields.get(key))


@dataclass(frozen=True)
class Plan:
    packet: dict[str, Json]

    @cached_property
    def execution(self) -> dict[str, Json]:
        return as_mapping(self.packet.get("execution_plan"))

    @cached_property
    def items(self) -> list[Part]:
        return _parts(self.execution.get("work_items"), "work_item_id", "title")

    @cached_property
    def phases(self) -> list[Part]:
        return _parts(self.execution.get("phases"), "phase_id", "name")

    @cached_property
    def lakes(self) -> list[Part]:
        return _parts(self.execution.get("lakes"), "lake_id", "title")

    @cached_property
    def risks(self) -> list[Part]:
        return _parts(self.execution.get("risk_register"), "risk_id", "description")

    @cached_property
    def checks(self) -> list[Part]:
        return _parts(self.packet.get("acceptance_checks"), "id", "description")

    @cached_property
    def graph(self) -> dict[str, list[str]]:
        """What each work item needs, of the items that exist. Items with one id merge."""
        needs: dict[str, dict[str, None]] = {item.id: {} for item in self.items if item.id}
        for item in self.items:
            for need in item.texts("depends_on"):
                if item.id and need in needs:
                    needs[item.id][need] = None
        return {item_id: list(needed) for item_id, needed in needs.items()}

    @cached_property
    def declared_critical_path(self) -> list[str]:
        return as_texts(at(self.execution, "schedule_metadata", "critical_path_work_item_ids"))


def level(value: Json) -> str | None:
    """`low`, `med` or `high`, however it was spelled."""
    word = as_word(value).replace("medium", "med")
    return word if word in LEVELS else None


def _parts(entries: Json, id_key: str, title_key: str) -> list[Part]:
    parts = []
    for index, entry in enumerate(as_list(entries)):
        # A bare string, such as an older acceptance check, is its own id.
        fields = entry if isinstance(entry, dict) else {id_key: entry}
        if "depends_on" not in fields and not fields.keys().isdisjoint(_OTHER_NAMES_FOR_NEEDS):
            fields = {
                "depends_on" if key in _OTHER_NAMES_FOR_NEEDS else key: fields[key]
                for key in fields
            }
        part_id = as_text(fields.get(id_key, fields.get("id")))
        parts.append(Part(part_id, as_text(fields.get(title_key)), index, fields))
    return parts
