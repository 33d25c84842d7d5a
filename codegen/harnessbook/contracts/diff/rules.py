"""A subschema's rules alone, as one self-contained value that can be compared or reasoned about."""

from harnessbook.contracts.places import Place, as_list, json_key, without_prose
from harnessbook.core.documents import Document, Json
from harnessbook.core.keywords import ASSERTIONS, SUBSCHEMA_KEYWORDS
from harnessbook.core.validation import simplified
from harnessbook.sources.schemas import Schema, SchemaFolder

_UNORDERED = ("type", "enum", "required")
_MOST_SUBSCHEMAS = 2_000


class Rules:
    """Restates subschemas of any draft in draft 2020-12, with references gathered in `$defs`.

    Where that cannot be done exactly, `exact` turns False. The result then still differs
    whenever the rules do, but proves nothing else.
    """

    def __init__(self) -> None:
        self.exact = True
        self.size = 0
        self._numbers: dict[Place, int] = {}
        self._targets: list[Place] = []

    def document(self, schema: dict[str, Json]) -> dict[str, Json]:
        """`schema`, made of results of `of`, with the definitions that they refer to."""
        definitions = {f"d{n}": self.of(target) for n, target in enumerate(self._targets)}
        return {**schema, "$defs": definitions}

    def of_all(self, places: list[Place]) -> dict[str, Json]:
        return {"allOf": [*map(self.of, places)] or [True]}

    def of(self, place: Place, keywords: frozenset[str] = ASSERTIONS) -> Json:
        self.size += 1
        if place.value is False:
            return False
        rules = {
            keyword: self._held(place, keyword)
            for keyword in sorted(place.keywords.keys() & keywords)
        }
        if isinstance(rules.get("items"), list):
            rules["prefixItems"] = rules.pop("items")
            rules["items"] = rules.get("additionalItems", True)
        rules.pop("additionalItems", None)
        if (rules or keywords is ASSERTIONS) and (oddities := _oddities(place)):
            self.exact = False
            rules["$comment"] = oddities
        return rules or True

    def _held(self, place: Place, keyword: str) -> Json:
        held = place.keywords[keyword]
        if keyword == "$ref" and place.target:
            if place.target not in self._numbers:
                self._numbers[place.target] = len(self._targets)
                self._targets.append(place.target)
            return f"#/$defs/d{self._numbers[place.target]}"
        if keyword in _UNORDERED:
            return sorted(as_list(held), key=json_key)
        if keyword not in SUBSCHEMA_KEYWORDS:
            return held
        if SUBSCHEMA_KEYWORDS[keyword] == "map":
            return {
                key: held[key] if isinstance(held[key], list) else self.of(place.at(keyword, key))
                for key in sorted(held)
            }
        if isinstance(held, list):
            return [*map(self.of, place.branches(keyword))]
        return self.of(place.at(keyword))


def fingerprint(places: list[Place], *keywords: str) -> str:
    """Equal for equal rules, whatever their prose and order. With `keywords`, of those alone."""
    rules = Rules()
    listed = [rules.of(place, frozenset(keywords) or ASSERTIONS) for place in places]
    return json_key(rules.document({"allOf": [one for one in listed if one is not True]}))


def breach_of(places: list[Place], *keywords: str) -> Json:
    """A schema for the values that fail those keywords of `places`, if one can be written."""
    rules = Rules()
    broken = rules.document({"not": {"allOf": [rules.of(p, frozenset(keywords)) for p in places]}})
    return broken if rules.exact else None


def as_place(value: Json) -> Place:
    """A schema of our own making, to sample under."""
    schema = Schema("guide.json", "guide.json", Document(value, ""))
    return Place(SchemaFolder([schema]), schema)


def values_between(accepted: list[Place], rejected: list[Place]) -> Json:
    """A schema for the values that all of `accepted` allow and `rejected` does not.

    False proves that there are none. None means that it cannot be worked out.
    """
    rules = Rules()
    both = rules.document({**rules.of_all(accepted), "not": rules.of_all(rejected)})
    return simplified(both) if rules.exact and rules.size <= _MOST_SUBSCHEMAS else None


def _oddities(place: Place) -> str:
    """What decides validity here, but has no equivalent that stands alone in draft 2020-12."""
    keywords, draft = place.keywords, place.schema.draft
    if "$dynamicRef" in keywords or "$recursiveRef" in keywords:
        # Where these lead depends on anchors anywhere in the schemas that are reached.
        return json_key(
            [without_prose(place.folder, s) for s in place.folder.needed_by(place.schema)]
        )
    found = [keywords.get(key) for key in ("contentEncoding", "contentMediaType") if draft < 2019]
    found.append(draft == 4 and "integer" in as_list(keywords.get("type")))
    found.append(draft == 2019 and "unevaluatedItems" in keywords)
    return json_key(found) if any(found) else ""
