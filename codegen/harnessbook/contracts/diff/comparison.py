"""Walks two schemas side by side, through their references, and lists how they differ.

If no difference narrows, is doubtful or imposes, the new schema accepts all that the old did.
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
    stated,
    types_of,
    with_parts,
)

_MOST_PAIRS = 20_000
_DEEPEST = 120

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
            return [pair.differs("doubtful", "is too intricate to compare", widens=None)]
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
            options = [one for one in new_forms if not _disjoint(form, one)]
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
        overlap = any(not _disjoint(one, other) for one, other in combinations(new_forms, 2))
        if new and new[1] == "oneOf" and overlap:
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


def _disjoint(one: list[Place], other: list[Place], *, by_tag: bool = True) -> bool:
    """Whether plainly no value meets both: by type, by listed values, or by a required tag."""
    both = with_parts([*one, *other])
    if forbids(both) or not (types := types_of(both)):
        return True
    for side, opposite in ((one, other), (other, one)):
        if (values := all_values(with_parts(side))) is not None:
            return not any(all_accept(opposite, value) for value in values)
    tags = (name for names in stated(both, "required") for name in names)
    return (
        by_tag
        and types == {"object"}
        and any(
            _disjoint(*(field_places(with_parts(s), tag) for s in (one, other)), by_tag=False)
            for tag in tags
        )
    )


def _in_doubt(difference: Difference) -> Difference:
    return replace(difference, effect="doubtful") if difference.effect == "narrows" else difference
