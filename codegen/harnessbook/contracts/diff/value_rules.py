"""Differences in the keywords that judge a value itself: its type, options and limits."""

from collections.abc import Iterator
from fractions import Fraction

from harnessbook.contracts.diff.differences import Difference, Pair
from harnessbook.contracts.places import (
    Place,
    all_accept,
    fixed_values,
    json_key,
    stated,
    types_of,
    with_parts,
)
from harnessbook.core.documents import Json
from harnessbook.core.validation import limit_words, option_words, quoted, type_words
from harnessbook.core.wording import listing

_SIZES = {"string": "Length", "array": "Items", "object": "Properties"}
# Each end of a range: its sign, its keyword, and the keyword that excludes the bound itself.
_ENDS = ((1, "minimum", "exclusiveMinimum"), (-1, "maximum", "exclusiveMaximum"))
_BEYOND = {
    "minimum": "exclusiveMaximum",
    "maximum": "exclusiveMinimum",
    "exclusiveMinimum": "maximum",
    "exclusiveMaximum": "minimum",
}


def all_values(parts: list[Place]) -> list[Json] | None:
    """Every value that `parts` accept, if they list them."""
    options = fixed_values(parts)
    for keyword in ("oneOf", "anyOf"):
        for part in parts:
            lists = [fixed_values(with_parts([branch])) for branch in part.branches(keyword)]
            if options is None and lists and None not in lists:
                options = [value for listed in lists for value in listed or ()]
    if options is None:
        return None
    return [*{json_key(value): value for value in options if all_accept(parts, value)}.values()]


def listed_differences(pair: Pair, old: list[Json]) -> Iterator[Difference]:
    """Where the old side lists its values, trying each on the new side settles everything."""
    if lost := [value for value in old if not all_accept(pair.after, value)]:
        phrase = f"no longer accepts {listing(map(quoted, lost), last='or')}"
        yield pair.differs("narrows", phrase, breach={"enum": lost})
    new = all_values(pair.after)
    if new is None:
        only = f"is no longer limited to {listing(map(quoted, old), last='or')}"
        yield pair.differs("keeps", only if old else "is now allowed", widens=None)
    elif gained := [value for value in new if not all_accept(pair.before, value)]:
        yield pair.loosens(f"now also accepts {listing(map(quoted, gained))}")


def value_differences(pair: Pair) -> Iterator[Difference]:
    yield from _types(pair)
    if pair.shared_types and (options := fixed_values(pair.after)) is not None:
        phrase = option_words(options).replace("must", "must now", 1)
        yield pair.differs("narrows", phrase, breach={"not": {"enum": options}})
    for kind, suffix in _SIZES.items():
        if kind in pair.shared_types:
            yield from _size(pair, kind, suffix)
    if "integer" in pair.shared_types:
        yield from _range(pair)
        yield from _steps(pair)
    if "string" in pair.shared_types:
        yield from _patterns(pair)
    was, now = (any(stated(side, "uniqueItems")) for side in (pair.before, pair.after))
    if "array" in pair.shared_types and now and not was:
        breach = {"type": "array", "minItems": 2, "not": {"uniqueItems": True}}
        yield pair.differs("narrows", "must no longer repeat an item", breach=breach)
    elif "array" in pair.shared_types and was and not now:
        yield pair.loosens("may now repeat an item")


def types_phrase(types: frozenset[str]) -> str:
    return type_words([*types - {"integer"}] if "number" in types else [*types]) or "absent"


def _types(pair: Pair) -> Iterator[Difference]:
    old, new = types_of(pair.before), types_of(pair.after)
    if lost := old - new:
        was = f" instead of {types_phrase(old)}" if stated(pair.before, "type") else ""
        fractions = {"not": {"type": "integer"}} if "integer" in new else {}
        breach = {"type": sorted(lost), **fractions}
        phrase = f"must now be {types_phrase(new)}{was}"
        yield pair.differs("narrows", phrase, breach=breach, widens=bool(new - old))
    elif gained := new - old:
        what = f"also be {types_phrase(gained)}" if stated(pair.after, "type") else "be of any type"
        yield pair.loosens("may now be a fraction" if gained == {"number"} else f"may now {what}")


def _size(pair: Pair, kind: str, suffix: str) -> Iterator[Difference]:
    for sign, keyword, opposite in ((1, "min", "max"), (-1, "max", "min")):
        old, new = (
            max(
                (sign * int(n) for n in stated(side, keyword + suffix) if n or sign < 0),
                default=None,
            )
            for side in (pair.before, pair.after)
        )
        words = [None if n is None else limit_words(keyword + suffix, abs(n)) for n in (old, new)]
        if new is not None and (old is None or new > old):
            breach = {"type": kind, opposite + suffix: abs(new) - sign}
            yield pair.differs("narrows", _limit_phrase(*words), breach=breach)
        elif old != new:
            yield pair.loosens(_limit_phrase(*words, verb="now only has to"))


def _range(pair: Pair) -> Iterator[Difference]:
    for sign, inclusive, exclusive in _ENDS:
        old, new = (
            max(
                (
                    (sign * limit, keyword == exclusive, keyword)
                    for keyword in (inclusive, exclusive)
                    for limit in stated(side, keyword)
                ),
                default=None,
            )
            for side in (pair.before, pair.after)
        )
        words = [end and limit_words(end[2], sign * end[0]) for end in (old, new)]
        if new and (old is None or new > old):
            breach = {"type": "number", _BEYOND[new[2]]: sign * new[0]}
            yield pair.differs("narrows", _limit_phrase(*words), breach=breach)
        elif old != new:
            yield pair.loosens(_limit_phrase(*words, verb="now only has to"))


def _limit_phrase(old: str | None = None, new: str | None = None, *, verb: str = "must now") -> str:
    """From phrases such as `must be at most 6`."""
    if new is None:
        return str(old).replace("must", "no longer has to", 1)
    was = f" (was {old.split(' ', 2)[2]})" if old else ""
    return new.replace("must", verb, 1) + was


def _steps(pair: Pair) -> Iterator[Difference]:
    old, new = (stated(side, "multipleOf") for side in (pair.before, pair.after))
    for step in (step for step in new if step not in old):
        phrase = _limit_phrase(None, limit_words("multipleOf", step))
        if any(Fraction(str(was)) % Fraction(str(step)) == 0 for was in old):
            yield pair.loosens(phrase)
        else:
            breach = {"type": "number", "not": {"multipleOf": step}}
            yield pair.differs("narrows", phrase, breach=breach, widens=None if old else False)
    if old and not new:
        yield pair.loosens(_limit_phrase(limit_words("multipleOf", old[0])))


def _patterns(pair: Pair) -> Iterator[Difference]:
    old, new = (stated(side, "pattern") for side in (pair.before, pair.after))
    added, dropped = [p for p in new if p not in old], [p for p in old if p not in new]
    was = f" instead of {listing(map(quoted, dropped))}" if dropped else ""
    for pattern in added:
        breach = {"type": "string", "not": {"pattern": pattern}}
        phrase = f"must now match {quoted(pattern)}{was}"
        yield pair.differs("doubtful", phrase, breach=breach, widens=None if was else False)
    if dropped and not added:
        yield pair.loosens(f"no longer has to match {listing(map(quoted, dropped))}")
