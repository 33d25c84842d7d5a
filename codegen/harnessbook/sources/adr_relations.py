"""Reads which record amends or supersedes which, from what the records say."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Literal

from harnessbook.sources.adr_dates import DATE
from harnessbook.sources.adr_passages import REFERENCE, Passage

Kind = Literal["amends", "supersedes"]

# In these patterns \0 is a reference to a record.
_PARTLY = r"(?:partly|partially|in\spart)"
_LIST = r"\0(?:(?:\s?\([^()\0]{1,80}\))?(?:,?\s(?:and|&|to|through)\s|\s?[,/+–-]\s?)\0){0,200}"
_STATEMENT = re.compile(
    rf"\b(?P<before>{_PARTLY}\s)?"
    r"(?:(?:(?P<amend>amend)|super[sc]ee?d|(?P<loose>replac|obsolet))"
    r"(?:(?P<passive>ed)|es|s|e|ing|(?<=amend)ment\s(?:to|of)|))\b"
    rf"(?P<after>,?\s\(?{_PARTLY}[,)]?)?"
    rf"(?(passive)(?:\s(?:on\s)?\(?(?:{DATE.pattern})\)?)?(?:[\s-]by|\W{{1,3}}see)"
    r"|(?:\sand\s\w++)?):?\s{0,3}"
    r"(?P<portion>(?:[\w§.'’-]{1,30}\s){1,6}?(?:of|in|from)\s)?(?:(?:the\s)?ADRs?:?\s?)?\[?"
    rf"(?P<others>{_LIST})(?P<later>,?\s\(?(?:{_PARTLY}|partial)\b|['’]s\b|,?\s\(?(?:§|section))?",
    re.IGNORECASE,
)
_NOTED_AS_AMENDED = re.compile(r"\0\s\(amended(?:\shere)?\)|(?<=\()\0\samended\)")
_HELPERS = (
    r"(?:(?:is|are|was|were|has|have|been|now|also|hereby|thereby|therefore|thus|since|an"
    rf"|fully|completely|effectively|formally|largely|mostly|{_PARTLY}),?\s){{0,5}}"
)
_NAMED_SUBJECT = re.compile(
    rf"(?P<subject>{_LIST})(?:\s\([^()\0]{{1,80}}\))?(?:,?\s(?:which|that)\s|\s?[(,:—–-]?\s?)"
    rf"{_HELPERS}\Z"
)
_JOINED = re.compile(rf"\b(?:and|but)\s{_HELPERS}\Z")
_UNNAMED_SUBJECT = re.compile(
    rf"(?:\A\W*+|[(\[;:,—–-]\s?|\b(?:and|but)\s)(?:(?P<pronoun>it|this)\s|we\s)?{_HELPERS}\Z",
    re.IGNORECASE,
)
_OWN_PART = re.compile(r"\W*+(?:\w++:\s)?(?:this|these|parts?\sof)\s[^\0]*+", re.IGNORECASE)
_WHOLE = re.compile(
    r"(?:all\sof|(?:the|our)\s(?:\w++\s)?decisions?\s(?:\w++\s)?\w++)\s", re.IGNORECASE
)
_NOT_A_FACT = re.compile(
    r"\b(?:not?|never|nor|neither|none|nothing|without|would|could|may|might|should|will|shall|can"
    r"|if|unless|when|once|whether|example|instance|such\sas|e\.g|say|says|rather\sthan|instead)\b"
    r"|n['’]t\b",
    re.IGNORECASE,
)
_LEFT_OPEN = re.compile(r"[^.;\n]{0,80}?(?:\?|\b(?:if|unless|once)\b)")
_SENTENCE_END = re.compile(r"(?<!e\.g)(?<!i\.e)[.!?]\s|;\s|\n(?=[A-Z][\w ]{0,24}:)")
_LOOK_BACK = 300


@dataclass(frozen=True)
class Relation:
    """`stated_in` gives the line in each of the two records that says so; often only one does."""

    kind: Kind
    later: str
    earlier: str
    partial: bool
    stated_in: Mapping[str, int] = field(hash=False)


def stated_relations(
    path: str, passages: Iterable[Passage], order: Mapping[str, int]
) -> Iterator[Relation]:
    """What the record at `path` says of itself. `order` gives the numbered records' numbers."""
    for passage in passages:
        line, counted = passage.line, 0
        for position, kind, laters, earliers, partial in sorted(_claims(path, passage)):
            line += passage.text.count("\n", counted, position)
            counted = position
            pairs = [(path, other) for other in earliers if path in laters]
            pairs += [(other, path) for other in laters if path in earliers]
            for later, earlier in pairs:
                # Prose in which an older record changes a newer one is about something else.
                backwards = later in order and order[later] < order.get(earlier, 0)
                if later != earlier and (passage.formal or not backwards):
                    yield Relation(kind, later, earlier, partial, {path: line})


def merge_relations(
    stated: Iterable[Relation], partly_superseded: set[str]
) -> tuple[Relation, ...]:
    """One for each pair and kind. The earlier record decides whether it is partial."""
    groups: dict[tuple[str, str, Kind], list[Relation]] = {}
    for relation in stated:
        groups.setdefault((relation.later, relation.earlier, relation.kind), []).append(relation)
    merged = []
    for (later, earlier, kind), group in sorted(groups.items()):
        deciding = [relation for relation in group if earlier in relation.stated_in] or group
        partial = kind == "supersedes" and (deciding[0].partial or earlier in partly_superseded)
        lines = {path: line for one in reversed(group) for path, line in one.stated_in.items()}
        merged.append(Relation(kind, later, earlier, partial, lines))
    return tuple(merged)


def _claims(path: str, passage: Passage) -> Iterator[tuple[int, Kind, list[str], list[str], bool]]:
    """Position, kind, later records, earlier records, and whether it is partial."""
    text = passage.text
    for note in _NOTED_AS_AMENDED.finditer(text):
        if _is_fact(text, _sentence_start(text, note.start()), note):
            yield note.start(), "amends", [path], _records(passage, *note.span()), False

    subject: list[str] = []
    previous_end = -1
    for statement in _STATEMENT.finditer(text):
        start = _sentence_start(text, statement.start())
        portion = statement["portion"] and not _WHOLE.fullmatch(statement["portion"])
        if not _is_fact(text, start, statement) or (portion and statement["loose"]):
            continue
        of_a_part = False
        # In "supersedes A and amends B", both have one subject.
        if previous_end < start or text[previous_end : statement.start()].strip(", \n") not in (
            "",
            "and",
        ):
            subject, of_a_part = _subject(path, passage, start, statement)
        previous_end = statement.end()
        others = _records(passage, *statement.span("others"))
        said_partly = any(statement[group] for group in ("before", "after", "later"))
        partial = said_partly or of_a_part or bool(portion and not statement["passive"])
        kind: Kind = "amends" if statement["amend"] else "supersedes"
        laters, earliers = (others, subject) if statement["passive"] else (subject, others)
        yield statement.start(), kind, laters, earliers, partial


def _subject(
    path: str, passage: Passage, start: int, statement: re.Match[str]
) -> tuple[list[str], bool]:
    """The records that a statement is about, and whether it is about only a part of them."""
    lead = passage.text[start : statement.start()]
    passive = bool(statement["passive"])
    if named := _NAMED_SUBJECT.search(lead):
        first, last = named.span("subject")
        of_a_part = passive and lead[:first].endswith((" of ", " in ", " from "))
        return _records(passage, start + first, start + last), of_a_part
    if REFERENCE in lead:
        opens = lead.startswith(REFERENCE) and _JOINED.search(lead)
        return (_records(passage, start, start + 1) if opens else []), False
    if unnamed := _UNNAMED_SUBJECT.search(lead):
        before = _sentence_start(passage.text, max(start - 2, 0))
        if unnamed["pronoun"] and not passage.formal and REFERENCE in passage.text[before:start]:
            # "It" is the record that the last sentence opened with, and otherwise unclear.
            return _records(passage, before, before + 1), False
        aside = not passage.formal and lead[unnamed.start() :].startswith("(")
        return [path], passive and aside and unnamed.start() > 0
    if passive and _OWN_PART.fullmatch(lead):
        return [path], True
    # A status line may open with a date or a sign.
    return ([path] if passage.formal and not re.search(r"[^\W\d]", lead) else []), False


def _sentence_start(text: str, position: int) -> int:
    if text[position].isupper() and text[position - 1 : position] == "\n":
        return position
    start = max(0, position - _LOOK_BACK)
    for end in _SENTENCE_END.finditer(text, start, position):
        start = end.end()
    return start


def _is_fact(text: str, start: int, statement: re.Match[str]) -> bool:
    """Not denied, supposed, asked or quoted."""
    lead = text[start : statement.start()]
    quoted = lead.count('"') % 2 or lead.count("“") > lead.count("”") or lead.endswith(("'", "‘"))
    doubted = _NOT_A_FACT.search(lead + statement[0].partition(REFERENCE)[0].replace("May ", ""))
    return not (quoted or doubted or _LEFT_OPEN.match(text, statement.end()))


def _records(passage: Passage, start: int, end: int) -> list[str]:
    return [path for at in range(start, end) for path in passage.references.get(at, ())]
