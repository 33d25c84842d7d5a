"""Differences in an object's fields and a list's items. A `Pair` is yielded to be compared too."""

from collections.abc import Iterator

from harnessbook.contracts.diff.differences import Difference, Pair
from harnessbook.contracts.diff.rules import fingerprint
from harnessbook.contracts.places import (
    Place,
    field_places,
    item_places,
    stated,
    with_parts,
)
from harnessbook.contracts.sample_scalars import names_matching
from harnessbook.core.keywords import subschemas
from harnessbook.core.validation import matches

_CONDITIONS = ("anyOf", "oneOf", "if", "dependentSchemas", "dependencies")
_IN_PLACE = (*_CONDITIONS, "allOf", "not", "then", "else")
_REST_KEYWORDS = ("patternProperties", "additionalProperties", "unevaluatedProperties")


def object_differences(pair: Pair) -> Iterator[Difference | Pair]:
    old_names, new_names = (_names(side, "properties") for side in (pair.before, pair.after))
    old_required, new_required = (_names(side, "required") for side in (pair.before, pair.after))
    for name in dict.fromkeys((*new_names, *old_names, *new_required, *old_required)):
        field = pair.below(name, name, _rules_for(pair.before, name), _rules_for(pair.after, name))
        added = name in new_names and name not in old_names
        now_required = name in new_required and name not in old_required
        was_closed, is_closed = forbids(field.before), forbids(field.after)
        if now_required:
            phrase = "is a new required field" if added else "is now required"
            # The fault lies in the object, which lacks the field.
            breach = {"type": "object", "not": {"required": [name]}}
            yield pair.about(field).differs("narrows", phrase, breach=breach, widens=was_closed)
        elif name in old_required and name not in new_required and not is_closed:
            yield pair.about(field).loosens("is no longer required")
        if added and not is_closed and (was_closed or _is_unused(pair, field, name)):
            if not now_required:
                phrase = "is a new optional field"
                yield field.loosens(phrase) if was_closed else field.differs("theory", phrase)
        elif name in old_names and name not in new_names and not field.after:
            yield field.differs("keeps", "is no longer described, so any value passes", widens=None)
        else:
            yield field
    yield from _other_fields(pair, {*old_names, *new_names})


def array_differences(pair: Pair) -> Iterator[Difference | Pair]:
    was, now = (
        max((len(p.leading_items) for p in side), default=0) for side in (pair.before, pair.after)
    )
    leading = max(was, now)
    for index in range(leading + 1):
        old, new = item_places(pair.before, index), item_places(pair.after, index)
        yield pair.below(index, f"[{index}]" if index < leading else "[]", old, new)
    if now > was:
        yield pair.differs("imposes", "has new rules for items by their position")


def is_conditional(part: Place) -> bool:
    """Whether the fields that count as evaluated under `part` depend on the document."""
    inner = with_parts([part])
    unresolved = any("$ref" in one.keywords and one.target is None for one in inner)
    return unresolved or part.is_dynamic or any(stated(inner, key) for key in _CONDITIONS)


def _rules_for(parts: list[Place], name: str) -> list[Place]:
    """With `unevaluatedProperties`, where it plainly applies."""
    leftovers = [
        rule
        for part in parts
        if (rule := part.child("unevaluatedProperties")) and not is_conditional(part)
        if not field_places(inner := with_parts([part]), name)
        if not stated(inner[1:], "unevaluatedProperties")
    ]
    return field_places(parts, name) + leftovers


def _other_fields(pair: Pair, listed: set[str]) -> Iterator[Difference | Pair]:
    """The fields that no `properties` lists, on either side."""
    sides = (pair.before, pair.after)
    patterns = [_names(side, "patternProperties") for side in sides]
    other = next(name for n in range(len(listed) + 1) if (name := "extra" + "_" * n) not in listed)
    if not any(patterns):
        yield pair.below(other, "*", *(_rules_for(side, other) for side in sides))
        return
    holders = [[part for part in side if part.keywords.keys() & _REST_KEYWORDS] for side in sides]
    unevaluated = any(stated(side, "unevaluatedProperties") for side in sides)
    if unevaluated or any(len(side) > 1 for side in holders):
        # Which rule a name falls under cannot be worked out, unless nothing that decides it moved.
        deciding = (*_REST_KEYWORDS, "$ref", "allOf") if unevaluated else _REST_KEYWORDS
        if fingerprint(pair.before, *deciding) != fingerprint(pair.after, *deciding):
            yield pair.differs("doubtful", "has other rules for its unlisted fields", widens=None)
        return
    old_rest, new_rest = pair.children("additionalProperties")
    old, new = (
        {pattern: [side[0].at("patternProperties", pattern)] for pattern in held}
        for side, held in zip(holders, patterns, strict=True)
    )
    for pattern in dict.fromkeys((*new, *old)):
        names = (name for name in names_matching(pattern, 4) if name not in listed)
        name = next((name for name in names if matches(pattern, name)), other)
        # A name that meets a new pattern fell under any of the old rules.
        for was in [old[pattern]] if pattern in old else [old_rest, *old.values()]:
            yield pair.below(name, f"/{pattern}/", was, new.get(pattern, new_rest))
    yield pair.below(other, "*", old_rest, new_rest)


def _is_unused(pair: Pair, field: Pair, name: str) -> bool:
    """Whether the old side knew nothing of the name, so that a document had no cause to use it."""
    if pair.when or fingerprint(field.before) != fingerprint([]):
        return False
    reached = list(pair.before)
    for place in reached:
        if name in _names([place], "properties", "required", "dependentRequired", *_CONDITIONS[3:]):
            return False
        inner = (
            c.pointer for c in subschemas(place.keywords, place.pointer) if c.keyword in _IN_PLACE
        )
        found = with_parts([Place(place.folder, place.schema, pointer) for pointer in inner])
        reached += [one for one in found if one not in reached]
    return True


def forbids(parts: list[Place]) -> bool:
    return any(part.value is False for part in parts)


def _names(parts: list[Place], *keywords: str) -> list[str]:
    held = (names for keyword in keywords for names in stated(parts, keyword))
    return list(dict.fromkeys(name for names in held for name in names))
