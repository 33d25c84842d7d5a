"""Walks two schemas side by side, through their references, and lists how they differ.

If no difference is a risk, the new schema accepts all that the old did.
"""

from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations

from harnessbook.contracts.diff.condition_rules import condition_differences
from harnessbook.contracts.diff.differences import Difference, Pair
from harnessbook.contracts.diff.member_rules import array_differences, forbids, object_differences
from harnessbook.contracts.diff.rules import fingerprint
from harnessbook.contracts.diff.value_rules import (
    all_values,
    listed_differences,
    types_phrase,
    value_differences,
)
from harnessbook.contracts.places import (
    PROSE_KEYWORDS,
    Place,
    all_accept,
    field_places,
    fixed_values,
    stated,
    types_of,
    with_parts,
)

_MOST_PAIRS = 2_000
_DEEPEST = 100

_Choice = tuple[Place, str]
_Key = tuple[frozenset[Place], frozenset[Place], frozenset[_Choice], bool]


class Comparison:
    def __init__(self) -> None:
        # A pair that is met again is reported once, which also ends recursion.
        self._seen: set[_Key] = set()
        self._pairs = 0
        self._depth = 0

    def differences(self, pair: Pair) -> list[Difference]:
        old, new = (frozenset(_with_rules(side)) for side in (pair.before, pair.after))
        key = (old, new, pair.settled, bool(pair.when))
        if key in self._seen or fingerprint(list(pair.old)) == fingerprint(list(pair.new)):
            return []
        self._seen.add(key)
        self._pairs += 1
        if self._pairs > _MOST_PAIRS or self._depth > _DEEPEST:
            return [pair.differs("unexamined", "is too intricate to compare")]
        self._depth += 1
        found: list[Difference] = []
        for item in self._compare(pair):
            found += self.differences(item) if isinstance(item, Pair) else [item]
        self._depth -= 1
        return found

    def _compare(self, pair: Pair) -> Iterator[Difference | Pair]:
        if forbids(pair.before) or forbids(pair.after):
            if not forbids(pair.before):
                yield pair.differs("narrows", "is no longer allowed", breach=True)
            elif not forbids(pair.after):
                yield pair.loosens("is now allowed")
            return
        if (values := all_values(pair.before)) is not None:
            yield from listed_differences(pair, values)
            return
        old, new = _changed_choices(pair)
        if old or new:
            yield from self._choices(pair, old, new)
            return
        yield from value_differences(pair)
        if "object" in pair.shared_types:
            yield from object_differences(pair)
        if "array" in pair.shared_types:
            yield from array_differences(pair)
        yield from condition_differences(pair)

    def _choices(
        self, pair: Pair, old: _Choice | None, new: _Choice | None
    ) -> Iterator[Difference]:
        """Each old form must fit into some new one."""
        settled = replace(pair, settled=pair.settled | {choice for choice in (old, new) if choice})
        old_forms, new_forms = _forms(pair.old, old), _forms(pair.new, new)
        unused = list(new_forms)
        for form in old_forms:
            if forbids(with_parts(form)) or not types_of(with_parts(form)):
                continue
            options = [one for one in new_forms if not _disjoint(form[:1], one[:1], pair.before)]
            if new and not options:
                what = _form_words(form, new_forms)
                phrase = f"can no longer be {what}" if what else "has lost one of its forms"
                yield settled.within(form, list(pair.new)).differs("narrows", phrase, breach=True)
                continue
            same = [one for one in options if fingerprint(one[:1]) == fingerprint(form[:1])]
            best, found = self._best(settled, form, same[:1] or options or new_forms)
            unused = [one for one in unused if one is not best]
            if old is None and len(options) > 1 and any(one.is_risk for one in found):
                phrase = f"must now fit one of {len(new_forms)} forms"
                yield pair.differs("doubtful", phrase, widens=None)
                return
            # What one form loses, another may still accept.
            yield from (_in_doubt(one) if len(options) > 1 else one for one in found)
        for form in unused if new else ():
            what = _form_words(form, old_forms)
            phrase = f"may now also be {what}" if what else "has a new form"
            yield settled.within(list(pair.old), form).differs("keeps", phrase, widens=None)
        if new and new[1] == "oneOf":
            branches = combinations(new[0].branches("oneOf"), 2)
            if not all(_disjoint([one], [other], pair.after) for one, other in branches):
                yield pair.differs("doubtful", "must fit exactly one of forms that may overlap")

    def _best(
        self, pair: Pair, form: list[Place], options: list[list[Place]]
    ) -> tuple[list[Place], list[Difference]]:
        """The new form that is nearest. Pairs seen on the way to the others are forgotten."""
        start, trials = self._seen, []
        for option in options:
            self._seen = set(start)
            found = self.differences(pair.within(form, option))
            risks = sum(one.is_risk for one in found)
            trials.append(((risks, len(found)), option, found, self._seen))
        _, option, found, self._seen = min(trials, key=lambda trial: trial[0])
        return option, found


def _with_rules(parts: list[Place]) -> list[Place]:
    """Without bare references, so that a definition is the same wherever it is used."""
    bare = {"$ref", *PROSE_KEYWORDS}
    return [part for part in parts if not (part.target and part.keywords.keys() <= bare)]


def _changed_choices(pair: Pair) -> tuple[_Choice | None, _Choice | None]:
    """On each side, the first `anyOf` or `oneOf` that the other side does not have too."""
    old, new = (
        {
            fingerprint([part], keyword): (part, keyword)
            for part in side
            for keyword in ("oneOf", "anyOf")
            if keyword in part.keywords and (part, keyword) not in pair.settled
        }
        for side in (pair.before, pair.after)
    )
    return (
        next((choice for key, choice in old.items() if key not in new), None),
        next((choice for key, choice in new.items() if key not in old), None),
    )


def _forms(places: tuple[Place, ...], choice: _Choice | None) -> list[list[Place]]:
    branches = choice[0].branches(choice[1]) if choice else ()
    return [[branch, *places] for branch in branches] or [list(places)]


def _form_words(form: list[Place], others: list[list[Place]]) -> str:
    """The form's types, if they alone set it apart from `others`."""
    types = types_of(with_parts(form))
    shared = any(types & types_of(with_parts(other)) for other in others)
    return types_phrase(types) if types and not shared else ""


def _disjoint(one: list[Place], other: list[Place], around: list[Place]) -> bool:
    """Whether plainly no value meets both: by type, by listed values, or by a required tag.

    No value is tried on `around`, whose own `oneOf` would turn down just those that meet both.
    """
    one, other = with_parts(one), with_parts(other)
    every = [*one, *other, *around]
    if _apart(one, other) or not (types := types_of(every)):
        return True
    tags = (name for names in stated(every, "required") for name in names)
    return types == {"object"} and any(
        _apart(with_parts(field_places(one, tag)), with_parts(field_places(other, tag)))
        for tag in tags
    )


def _apart(one: list[Place], other: list[Place]) -> bool:
    both = [*one, *other]
    values = fixed_values(both)
    listed_apart = values is not None and not any(all_accept(both, value) for value in values)
    return listed_apart or forbids(both) or not types_of(both)


def _in_doubt(difference: Difference) -> Difference:
    return replace(difference, effect="doubtful") if difference.effect == "narrows" else difference
