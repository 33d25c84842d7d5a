"""Candidate strings and numbers for a set of constraints. The caller verifies them."""

import importlib
import math
import re
import string
import warnings
from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from functools import lru_cache
from typing import Any

from harnessbook.contracts.places import Place, stated

LONGEST_STRING = 5_000
VARIANTS = 12
_FORMATS = {
    "date-time": "2026-01-{n:02}T09:30:00Z",
    "date": "2026-01-{n:02}",
    "time": "09:{n:02}:00Z",
    "duration": "PT{n}H",
    "email": "user{n}@example.com",
    "idn-email": "user{n}@example.com",
    "hostname": "host{n}.example.com",
    "idn-hostname": "host{n}.example.com",
    "ipv4": "192.0.2.{n}",
    "ipv6": "2001:db8::{n}",
    "uri": "https://example.com/{n}",
    "iri": "https://example.com/{n}",
    "uuid": "00000000-0000-4000-8000-{n:012}",
    "json-pointer": "/items/{n}",
    "relative-json-pointer": "{n}/items",
}
_ALPHABET = (
    string.ascii_lowercase + "1234567890" + string.ascii_uppercase + string.punctuation + " "
)
# The standard library has no public parser for regular expressions.
_regex_parser: Any = importlib.import_module("re._parser")


def strings(parts: list[Place], name: str) -> Iterator[str]:
    """Readable ones first: the format's sample, then the field's own name."""
    shortest = int(max(stated(parts, "minLength"), default=0))
    longest = int(min([*stated(parts, "maxLength"), LONGEST_STRING]))
    if shortest > longest:
        return
    formats = [_FORMATS[known] for known in stated(parts, "format") if known in _FORMATS]
    words = re.sub(r"[_\W]+", " ", name).strip() or "text"
    for variant in range(VARIANTS):
        yield from (template.format(n=variant + 1) for template in formats)
        for pattern in stated(parts, "pattern"):
            for repeats in dict.fromkeys((3, 1, 0, shortest, max(shortest - 1, 0), shortest // 2)):
                text = _matching(pattern, variant, repeats)
                yield from dict.fromkeys((text, text.ljust(shortest, "a")))
        ending = f" {variant + 1}" if variant else ""
        text = f"{words}{ending}".ljust(shortest, ".")
        yield text if len(text) <= longest else (_ALPHABET[variant:] + text)[:longest]
    # For `not`: strings that few other patterns match.
    for text in ("", *(_matching(pattern, 0, 1) for pattern in stated(parts, "pattern"))):
        for odd in ("", "A", "0", "-", "z", " ", "é"):
            yield from (one.ljust(shortest, odd or " ") for one in (text + odd, odd + text))


def numbers(parts: list[Place], *, whole: bool) -> Iterator[int | float]:
    """Those near 1 first, or near the bounds where 1 is out of range."""

    def bounds(*keywords: str) -> list[Fraction]:
        found = (limit for keyword in keywords for limit in stated(parts, keyword))
        return [Fraction(str(limit)) for limit in found if not isinstance(limit, bool)]

    lows, highs = bounds("minimum", "exclusiveMinimum"), bounds("maximum", "exclusiveMaximum")
    start = min([max([Fraction(1), *lows]), *highs])
    steps = bounds("multipleOf")
    steps = [*steps, math.prod(steps, start=Fraction(1))] if steps else [Fraction(1)]
    span = min(highs) - max(lows) if lows and highs else Fraction(1)
    if not whole and not stated(parts, "multipleOf"):
        steps += [min(span, Fraction(1)) / 2, span / VARIANTS]
    for step in filter(None, steps):
        for offset in range(VARIANTS):
            for sign in (1, -1):
                number = (math.ceil(start / step) + sign * offset) * step
                with suppress(OverflowError):
                    yield int(number) if number.denominator == 1 else float(number)


def names_matching(pattern: str, most: int) -> list[str]:
    return [_matching(pattern, variant, 3) for variant in range(most)]


def _matching(pattern: str, variant: int, repeats: int) -> str:
    """A string that probably matches. Look-around is ignored."""
    python = re.sub(r"\(\?<(?=\w)", "(?P<", pattern)
    python = re.sub(r"\\p\{(\w+)\}", lambda m: r"\d" if m[1][0] == "N" else r"\w", python)
    try:
        with warnings.catch_warnings(action="ignore"):
            return _Speller(variant, repeats).spell(_regex_parser.parse(python))
    except (re.error, OverflowError, RecursionError):
        return ""


class _Speller:
    def __init__(self, variant: int, repeats: int) -> None:
        self.turn = variant
        self.repeats = repeats
        self.groups: dict[int, str] = {}
        self.steps = 0

    def spell(self, nodes: Any) -> str:
        self.steps += 1
        if self.steps > 4 * LONGEST_STRING:
            raise OverflowError
        return "".join(self.part(str(kind), detail) for kind, detail in nodes)

    def part(self, kind: str, detail: Any) -> str:
        match kind:
            case "LITERAL":
                return "" if 0xD800 <= detail <= 0xDFFF else chr(detail)
            case "ANY":
                return self.pick([("NEGATE", None)])
            case "NOT_LITERAL":
                return self.pick([("NEGATE", None), ("LITERAL", detail)])
            case "IN":
                return self.pick([(str(member), what) for member, what in detail])
            case "BRANCH":
                return self.spell(detail[1][self.turn % len(detail[1])])
            case "SUBPATTERN":
                self.groups[detail[0]] = self.spell(detail[3])
                return self.groups[detail[0]]
            case "GROUPREF":
                return self.groups.get(detail, "")
            case "MAX_REPEAT" | "MIN_REPEAT":
                least, most, body = detail
                wanted = self.repeats if len(body) == 1 else min(self.repeats, 1)
                return "".join(self.spell(body) for _ in range(min(max(least, wanted), most)))
        return ""

    def pick(self, members: list[tuple[str, Any]]) -> str:
        if not (allowed := _allowed(tuple(members))):
            kind, what = members[0]
            return self.part("LITERAL", what[0]) if kind == "RANGE" else self.part(kind, what)
        self.turn += 1
        return allowed[(self.turn - 1) % len(allowed)]


@lru_cache(maxsize=256)
def _allowed(members: tuple[tuple[str, Any], ...]) -> str:
    negated = members[0][0] == "NEGATE"
    return "".join(c for c in _ALPHABET if any(_holds(*m, c) for m in members) != negated)


def _holds(kind: str, what: Any, char: str) -> bool:
    if kind == "CATEGORY":
        name = str(what)
        members = {"DIGIT": r"\d", "SPACE": r"\s", "WORD": r"\w"}[name.rpartition("_")[2]]
        return bool(re.match(members, char)) != ("NOT" in name)
    if kind == "RANGE":
        return bool(what[0] <= ord(char) <= what[1])
    return kind == "LITERAL" and ord(char) == what
