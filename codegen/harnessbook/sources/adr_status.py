"""The words that state a record's status."""

import re
from collections.abc import Sequence

from harnessbook.sources.adr_dates import DATE, read_date
from harnessbook.sources.adr_fields import STATUS_NAMES, Field

UNDECIDED = (
    *("proposed", "draft", "pending", "on hold", "deferred", "postponed", "open", "wip"),
    *("in review", "under review", "in progress", "under discussion", "proposal", "rfc"),
)
IN_FORCE = (
    *("accepted", "approved", "adopted", "decided", "agreed", "active", "implemented"),
    *("final", "done", "amended", "experimental", "provisional"),
)
DECLINED = ("rejected", "declined", "withdrawn", "abandoned", "cancelled", "not accepted")
RETIRED = ("superseded", "deprecated", "obsolete", "replaced", "retired", "reverted", "archived")
PARTLY_SUPERSEDED = ("partly superseded", "partially superseded", "superseded in part")
PARTLY_IN_FORCE = ("partly accepted", "partially accepted", "partially implemented")
STATUSES = (*UNDECIDED, *IN_FORCE, *DECLINED, *RETIRED, *PARTLY_SUPERSEDED, *PARTLY_IN_FORCE)

# Wording that a change of status would lose is kept after this.
FORMERLY = " (was "

_KEYWORD = re.compile(rf"(?:{'|'.join(sorted(STATUSES, key=len, reverse=True))})\b")
_OTHER_WORDS = re.compile(r"[^\W\d_]++(?:[ -](?!(?:by|on|in|as|at|see)\b)[^\W\d_]++){0,2}")
_MISSPELLED = re.compile(r"super[sc]ee?ded")
_DECORATION = re.compile(r"(?::\w{1,30}:|[\W\d_])*+")
_LEAD_IN = re.compile(
    r"(?:this|the) (?:adr|decision|record|proposal) (?:is|was|has been) (?:now )?"
)
_LINK_LINE = re.compile(r"(?:partly |partially )?(?:super[sc]edes|amends|[a-z]++ (?:by|to)\b)")
# `Proposed → Accepted`, `Accepted, later superseded` and `Proposed 2024-01-01, accepted …`.
_NEXT_STEP = re.compile(r"(?:→|->|=>) ?|[,;] (?:later|then|now) |(?<=[0-9])[,;] ")
_ALTERNATIVE = re.compile(r" ?[|/] ?|, ")


def status_keyword(text: str) -> str | None:
    """`accepted` from `Accepted (deferred)`. A template's list of choices states nothing."""
    words = _status_words(text)
    if text.lstrip().startswith(("{", "<")):
        return None
    for step in reversed(_NEXT_STEP.split(words.partition(FORMERLY)[0])[1:]):
        if (latest := _KEYWORD.match(step)) and latest[0] != "amended":
            return latest[0]
    if known := _KEYWORD.match(words):
        choices = [
            part for part in _ALTERNATIVE.split(words) if _KEYWORD.fullmatch(part.strip("]"))
        ]
        return None if len(choices) > (1 if "|" in words else 2) else known[0]
    other = _OTHER_WORDS.match(words)
    return other[0] if other else None


def status_field(fields: Sequence[Field]) -> Field | None:
    """The field that holds the present status, or else an empty one that is meant to."""
    named = [field for name in STATUS_NAMES for field in fields if field.name == name]
    written = [field for field in named if field.text and not _states_nothing(field)]
    if not written:
        return next((field for field in named if not field.text), None)
    current = written[0]
    for later in written[1:]:
        in_history = later.notation == current.notation and later.notation in ("section", "column")
        if in_history and _overtakes(later.text, current.text):
            current = later
    return current


def _status_words(text: str) -> str:
    words = _MISSPELLED.sub("superseded", " ".join(text.lower().split()))
    for noise in (DATE, _DECORATION, _LEAD_IN):
        if found := noise.match(words):
            words = words[found.end() :]
    return words


def _states_nothing(field: Field) -> bool:
    """A box that is not ticked, or one of the links that adr-tools lists under the status."""
    if field.value.startswith("[ ]"):
        return True
    words = _status_words(field.text)
    links = field.notation == "section" and _LINK_LINE.match(words)
    return bool(links) and not _KEYWORD.match(words)


def _overtakes(later: str, current: str) -> bool:
    """A section may keep its history. Prose that starts with a status word is not history."""
    words = _status_words(later)
    if not (keyword := _KEYWORD.match(words)) or keyword[0] in ("amended", status_keyword(current)):
        return False
    rest = words[keyword.end() :]
    if keyword[0] == "superseded" and rest.startswith((" by ", " by:")):
        return not re.match(r" by:? ?(?:n/?a|none|nothing|tbd|\W*+$)", rest)
    then, now = read_date(current), read_date(later)
    bare = not re.sub(r"\bon\b|\W", "", DATE.sub("", rest.partition(FORMERLY)[0]))
    return bare and not (then and now and now < then)
