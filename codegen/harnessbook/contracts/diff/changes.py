"""Turns the differences between two schema folders into judged changes."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Literal

from harnessbook.contracts.diff.comparison import Comparison
from harnessbook.contracts.diff.differences import Difference, Pair
from harnessbook.contracts.diff.rules import values_between
from harnessbook.contracts.diff.value_rules import all_values
from harnessbook.contracts.diff.witnesses import breaking_example, breaking_values, widening_example
from harnessbook.contracts.examples import MOST_ITEMS, Example, Sampler, example_for
from harnessbook.contracts.names import class_name
from harnessbook.contracts.places import Place, field_places, json_key, with_parts
from harnessbook.core.keywords import (
    ASSERTIONS,
    DEFINITION_KEYWORDS,
    join_pointer,
    subschemas,
    value_at,
)
from harnessbook.core.masking import mask_text
from harnessbook.core.validation import quoted
from harnessbook.sources.schemas import Schema, SchemaFolder

Kind = Literal["breaking", "unknown", "compatible", "cosmetic"]
KINDS: tuple[Kind, ...] = ("breaking", "unknown", "compatible", "cosmetic")
Status = Literal[Kind, "added", "unchanged"]

_VERSION_FIELDS = ("schema_version", "contract_version", "schemaVersion", "version")
_NOT_PROSE = ASSERTIONS | {*DEFINITION_KEYWORDS}


@dataclass(frozen=True)
class Change:
    """`example` was valid and no longer is. `widens` says that old models reject new documents.

    `in_theory` marks a compatible change that breaks a document which already used a new name.
    """

    pointer: str
    kind: Kind
    message: str
    field: str = ""
    example: Example | None = None
    widens: bool = False
    in_theory: bool = False


@dataclass(frozen=True)
class SchemaChanges:
    """One schema on both sides. `adrs` are the path and title of each record that cites it."""

    name: str
    old: Place | None
    new: Place | None
    changes: list[Change]
    adrs: list[tuple[str, str]] = field(default_factory=list)

    @property
    def changes_rules(self) -> bool:
        return self.status in ("breaking", "unknown", "compatible")

    @property
    def may_break(self) -> bool:
        return any(one.kind in ("breaking", "unknown") or one.in_theory for one in self.changes)

    @property
    def widens(self) -> bool:
        return any(change.widens for change in self.changes)

    @property
    def kept_version(self) -> int | None:
        """The major version that a breaking change left as it was, if the schema states one."""
        if not (self.old and self.new and self.status == "breaking"):
            return None
        was, now = _major_versions(self.old), _major_versions(self.new)
        raised = any(now[source] > was.get(source, now[source]) for source in now)
        return None if raised else next((now[source] for source in now if source in was), None)

    @property
    def status(self) -> Status:
        kinds = {change.kind for change in self.changes}
        if self.old is None and kinds == {"compatible"}:
            return "added"
        return next((kind for kind in KINDS if kind in kinds), "unchanged")


def compare_folders(old: SchemaFolder, new: SchemaFolder) -> list[SchemaChanges]:
    """One entry for every schema of either side. A file may change between JSON and YAML."""
    gone = {schema.stem: schema for schema in old.schemas if schema.name not in new.by_name}
    before = dict(old.by_name)
    for schema in new.schemas:
        if schema.name not in before and schema.stem in gone:
            before[schema.name] = before.pop(gone.pop(schema.stem).name)
    found = []
    for name in sorted({*before, *new.by_name, *old.unreadable, *new.unreadable}):
        was, now = before.get(name), new.by_name.get(name)
        changes = _file_changes(name, old, was, new, now)
        roots = (Place(old, was) if was else None, Place(new, now) if now else None)
        found.append(SchemaChanges(mask_text(name), *roots, changes))
    return found


def _file_changes(
    name: str, old: SchemaFolder, was: Schema | None, new: SchemaFolder, now: Schema | None
) -> list[Change]:
    if now is None and name not in new.unreadable:
        example = example_for(old, was) if was else None
        return [Change("", "breaking", "The schema was removed.", example=example)]
    if was and now and _values(old, was) == _values(new, now):
        return []
    for side, folder, schema in (("new", new, now), ("old", old, was)):
        if fault := folder.why_unusable(schema) if schema else folder.unreadable.get(name):
            message = f"The {side} schema cannot be compared ({fault.place}): {fault.message}"
            return [Change("", "unknown", message)]
    if was is None or now is None:
        return [Change("", "compatible", "The schema is new.")]
    roots = Place(old, was), Place(new, now)
    changes = [*_rule_changes(*roots), *_definition_changes(*roots), *_prose_changes(was, now)]
    if not changes and json_key(was.value) != json_key(now.value):
        changes = [Change("", "cosmetic", "The schema is rearranged, but accepts what it did.")]
    return sorted(changes, key=lambda change: KINDS.index(change.kind))


def _values(folder: SchemaFolder, schema: Schema) -> str:
    return json_key([one.value for one in folder.needed_by(schema)])


def _rule_changes(old: Place, new: Place) -> list[Change]:
    root = Pair((old,), (new,), (old.schema, new.schema))
    differences = Comparison().differences(root)
    if differences and (old.is_dynamic or new.is_dynamic):
        # A part then means something else in each schema that uses it, so parts prove nothing.
        differences.append(root.differs("imposes", "has changed, and uses dynamic references"))
    changes: dict[str, Change] = {}
    # The forms of a choice repeat what their parent says; the gravest verdict on it stands.
    for difference in differences:
        known = changes.get(difference.sentence)
        if known is None or (known.kind != "breaking" and difference.is_risk):
            change = _judge(difference, old, new)
            if known is None or KINDS.index(change.kind) < KINDS.index(known.kind):
                changes[change.message] = change
    found = list(changes.values())
    if found and not any(change.widens for change in found):
        # Changes that each look like a narrowing can together let something new through.
        whole = root.differs("keeps", "")
        found[0] = replace(found[0], widens=widening_example(whole, old, new) is not None)
    return found


def _definition_changes(old: Place, new: Place) -> Iterator[Change]:
    """In a file that holds nothing but definitions, documents are held to those."""
    if old.keywords.keys() & ASSERTIONS:
        return
    for child in subschemas(old.value):
        if child.keyword not in DEFINITION_KEYWORDS:
            continue
        name, pointer = quoted(child.key), child.pointer
        if value_at(new.value, pointer) is None:
            yield Change(mask_text(pointer), "breaking", f"The definition {name} was removed.")
            continue
        for change in _rule_changes(*(Place(p.folder, p.schema, pointer) for p in (old, new))):
            # An example of a definition would be no example of the whole schema.
            yield replace(change, message=f"In {name}: {change.message}", example=None)


def _judge(difference: Difference, old: Place, new: Place) -> Change:
    pair, effect = difference.pair, difference.effect
    widens = difference.widens
    if widens is None:
        widens = widening_example(difference, old, new) is not None
    change = Change(
        mask_text(pair.pointer), "compatible", difference.sentence, pair.field, widens=widens
    )
    if not difference.is_risk:
        return replace(change, in_theory=effect == "theory")
    if effect == "unexamined":
        return replace(change, kind="unknown")
    if example := breaking_example(difference, old, new):
        return replace(change, kind="breaking", example=example)
    scopes = ((list(pair.old), list(pair.new)), ([old], [new]))
    if effect != "imposes" and any(values_between(*scope) is False for scope in scopes):
        return change
    certain = effect == "narrows" and not pair.when and _is_beyond_examples(difference, old)
    return replace(change, kind="breaking" if certain else "unknown")


def _is_beyond_examples(difference: Difference, old: Place) -> bool:
    """Whether the example is missing only because it is too large, or no document can be made."""
    if isinstance(breach := difference.breach, dict):
        sizes = (breach.get(keyword, 0) for keyword in ("minLength", "minItems", "minProperties"))
        if max(sizes) > MOST_ITEMS:
            return True
    nothing = object()
    unsampled = next(Sampler(terse=True).values([old]), nothing) is nothing
    return unsampled and next(breaking_values(difference, old), nothing) is not nothing


def _prose_changes(old: Schema, new: Schema) -> Iterator[Change]:
    for pointer, now in new.outline.subschemas.items():
        was = old.outline.subschemas.get(pointer, now)
        for keyword in sorted((was.keys() | now.keys()) - _NOT_PROSE):
            if keyword in was and keyword in now:
                how = "" if json_key(was[keyword]) == json_key(now[keyword]) else "changed"
            else:
                how = "was added" if keyword in now else "was removed"
            if how:
                where = quoted(f"#{pointer}") if pointer else "the schema"
                message = (
                    f"The {quoted(keyword)} of {where} {how}{_aside(keyword, pointer, old, new)}."
                )
                yield Change(mask_text(join_pointer(pointer, keyword)), "cosmetic", message)


def _aside(keyword: str, pointer: str, old: Schema, new: Schema) -> str:
    if keyword == "title" and not pointer and class_name(old) != class_name(new):
        return f", so the model `{class_name(old)}` becomes `{class_name(new)}`"
    return "; formats are not enforced" if keyword == "format" else ""


def _major_versions(root: Place) -> dict[str, int]:
    """By where each is stated: a version field's newest value, a `version` keyword or the `$id`."""
    parts = with_parts([root])
    stated = {name: all_values(with_parts(field_places(parts, name))) for name in _VERSION_FIELDS}
    stated["keyword"] = [root.keywords.get("version")]
    stated["$id"] = re.findall(r"\bv(\d+)\b", str(root.keywords.get("$id")))
    majors = {
        source: [int(m[1]) for one in values or () if (m := re.match(r"v?(\d{1,9})", str(one)))]
        for source, values in stated.items()
    }
    return {source: max(numbers) for source, numbers in majors.items() if numbers}
