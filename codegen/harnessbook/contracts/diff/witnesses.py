"""Searches for a document that one side accepts and the other rejects, by one difference."""

from collections.abc import Iterator
from itertools import islice

from harnessbook.contracts.diff.differences import Difference, Pair
from harnessbook.contracts.diff.rules import as_place, values_between
from harnessbook.contracts.examples import Example, Sampler
from harnessbook.contracts.places import (
    Place,
    all_accept,
    children,
    field_places,
    item_places,
    with_parts,
)
from harnessbook.core.documents import Json
from harnessbook.core.keywords import TYPES

_MOST_SAMPLES = 60
_MOST_VALUES = 12
_MOST_DOCUMENTS = 24


def breaking_example(change: Difference, old: Place, new: Place) -> Example | None:
    """A document that the root `old` accepts and `new` rejects, verified against both."""
    return _document(change.pair, old, new, breaking_values(change, old))


def widening_example(change: Difference, old: Place, new: Place) -> Example | None:
    pair = change.pair
    values = _values(pair, [*pair.new, *_context(pair, new)], list(pair.old))
    return _document(pair, new, old, values)


def breaking_values(change: Difference, old: Place) -> Iterator[Json]:
    """Values for the changed place alone that were valid and no longer are."""
    pair = change.pair
    aim = [] if change.breach is None else [as_place(change.breach)]
    return _values(pair, [*aim, *pair.old, *_context(pair, old)], list(pair.new))


def _document(pair: Pair, valid: Place, invalid: Place, values: Iterator[Json]) -> Example | None:
    for value in islice(values, _MOST_VALUES):
        documents = Sampler(terse=True).holding([valid], pair.path, value, _guards(pair))
        for document in islice(documents, _MOST_DOCUMENTS):
            if not invalid.accepts(document):
                return Example(document)
    return None


def _guards(pair: Pair) -> list[list[Place]]:
    depths = range(len(pair.path) + 1)
    return [[guard for at, guard in pair.guards if at == depth] for depth in depths]


def _context(pair: Pair, root: Place) -> list[Place]:
    """All else that the value must meet. Under a condition, the pair holds only a part of that."""
    *guards, last = _guards(pair)
    places = [root]
    for step, also in zip(pair.path, guards, strict=True):
        parts = with_parts([*places, *also])
        places = item_places(parts, step) if isinstance(step, int) else field_places(parts, step)
    return [*places, *last]


def _values(pair: Pair, valid: list[Place], invalid: list[Place]) -> Iterator[Json]:
    name = next((step for step in reversed(pair.path) if isinstance(step, str)), "")
    for guide in _guides(valid, invalid):
        samples = islice(Sampler(terse=True).values([*valid, *guide], name), _MOST_SAMPLES)
        found = (value for value in samples if not all_accept(invalid, value))
        yield from islice(found, _MOST_VALUES // 3)


def _guides(valid: list[Place], invalid: list[Place]) -> Iterator[list[Place]]:
    """Further subschemas to sample under, which steer towards where the two sides may part."""
    yield []
    if (between := values_between(valid, invalid)) is False:
        return
    if between:
        yield [as_place(between)]
    parts = with_parts(invalid)
    yield from ([rule] for keyword in ("if", "not") for rule in children(parts, keyword))
    yield from (branches for part in parts if (branches := part.branches("oneOf")))
    yield from ([as_place({"type": kind})] for kind in TYPES)
