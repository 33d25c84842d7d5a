"""Differences in the keywords that tie one part of a value to another."""

from collections.abc import Iterator

from harnessbook.contracts.diff.differences import Difference, Pair
from harnessbook.contracts.diff.member_rules import is_conditional
from harnessbook.contracts.diff.rules import as_place, breach_of, fingerprint
from harnessbook.contracts.places import Place, children, fixed_values, stated, with_parts
from harnessbook.core.validation import quoted
from harnessbook.core.wording import listing

# Keywords that are compared whole: the type that they judge, and what a sentence calls them.
_WHOLE = {
    ("not",): (None, "rule for what it must not be"),
    ("contains", "minContains", "maxContains"): ("array", "rule for what it must contain"),
    ("propertyNames",): ("object", "rule for its field names"),
    ("$dynamicRef", "$recursiveRef"): (None, "dynamic reference"),
}


def condition_differences(pair: Pair) -> Iterator[Difference | Pair]:
    yield from _conditions(pair)
    if "object" in pair.shared_types:
        yield from _dependencies(pair)
    for keywords, (kind, noun) in _WHOLE.items():
        if kind is None or kind in pair.shared_types:
            old, new = (
                {fingerprint([p], *keywords) for p in side if p.keywords.keys() & keywords}
                for side in (pair.before, pair.after)
            )
            yield from _whole(pair, old, new, noun, *keywords)
    old, new = (
        {p.keywords["$ref"] for p in side if "$ref" in p.keywords and p.target is None}
        for side in (pair.before, pair.after)
    )
    yield from _whole(pair, old, new, "reference to a metaschema")
    # What these two apply to depends on every rule beside them.
    for keyword, kind in (("unevaluatedItems", "array"), ("unevaluatedProperties", "object")):
        old, new = (
            {
                fingerprint([part])
                for part in side
                if part.keywords.get(keyword, True) is not True
                if kind == "array" or is_conditional(part)
            }
            for side in (pair.before, pair.after)
        )
        if kind in pair.shared_types:
            yield from _whole(pair, old, new, f"reach of `{keyword}`")


def _whole(
    pair: Pair, old: set[str], new: set[str], noun: str, *keywords: str
) -> Iterator[Difference]:
    if new - old:
        phrase = f"has a {'changed' if old - new else 'new'} {noun}"
        breach = breach_of(pair.after, *keywords) if keywords else None
        yield pair.differs("doubtful", phrase, breach=breach, widens=None if old - new else False)
    elif old - new:
        yield pair.differs("keeps", f"has lost a {noun}", widens=None)


def _conditions(pair: Pair) -> Iterator[Difference | Pair]:
    old, new = (_by_condition(side) for side in (pair.before, pair.after))
    for key, holders in new.items():
        when, unless = _condition_words(holders[0].at("if"))
        if key not in old:
            phrase = f"must meet a new rule {when if stated(holders, 'then') else unless}"
            yield pair.differs("imposes", phrase, breach=breach_of(holders, "if", "then", "else"))
            continue
        for keyword, words, guard in (("then", when, holders[0].at("if")), ("else", unless, None)):
            branch = pair.within(children(old[key], keyword), children(holders, keyword))
            yield branch.provided(words, guard)
    for key, holders in old.items():
        if key not in new:
            when = _condition_words(holders[0].at("if"))[0]
            yield pair.differs("keeps", f"has lost the rule that applied {when}", widens=None)


def _by_condition(parts: list[Place]) -> dict[str, list[Place]]:
    found: dict[str, list[Place]] = {}
    for part in parts:
        if "if" in part.keywords and part.keywords.keys() & {"then", "else"}:
            found.setdefault(fingerprint([part.at("if")]), []).append(part)
    return found


def _condition_words(condition: Place) -> tuple[str, str]:
    """``when `status` is `failed` ``, and the same with `unless`."""
    parts = with_parts([condition])
    tests = {name: "is present" for names in stated(parts, "required") for name in names}
    for part in parts:
        for name in part.keywords.get("properties", ()):
            values = fixed_values(with_parts([part.at("properties", name)]))
            options = listing(map(quoted, values or ()), last="or")
            tests[name] = f"is {options}" if values else "meets the condition"
    words = listing(f"{quoted(name)} {test}" for name, test in tests.items()) or "its `if` holds"
    return f"when {words}", f"unless {words}"


def _dependencies(pair: Pair) -> Iterator[Difference | Pair]:
    (old_names, old_rules), (new_names, new_rules) = map(_dependents, (pair.before, pair.after))
    for name, other in sorted(new_names - old_names):
        breach = {"type": "object", "required": [name], "not": {"required": [other]}}
        phrase = f"now needs {quoted(other)} whenever it has {quoted(name)}"
        yield pair.differs("imposes", phrase, breach=breach)
    for name, other in sorted(old_names - new_names):
        yield pair.loosens(f"no longer needs {quoted(other)} when it has {quoted(name)}")
    for name in dict.fromkeys((*new_rules, *old_rules)):
        brought = pair.within(old_rules.get(name, []), new_rules.get(name, []))
        guard = as_place({"type": "object", "required": [name]})
        yield brought.provided(f"when {quoted(name)} is present", guard)


def _dependents(parts: list[Place]) -> tuple[set[tuple[str, str]], dict[str, list[Place]]]:
    """The fields that each field needs, and the subschemas that it brings in."""
    names: set[tuple[str, str]] = set()
    rules: dict[str, list[Place]] = {}
    for part in parts:
        for keyword in ("dependentRequired", "dependentSchemas", "dependencies"):
            for name, held in part.keywords.get(keyword, {}).items():
                if isinstance(held, list):
                    names.update((name, other) for other in held)
                else:
                    rules.setdefault(name, []).append(part.at(keyword, name))
    return names, rules
