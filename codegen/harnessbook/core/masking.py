"""Hides tokens, keys, passwords and home paths in text and in documents."""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from itertools import accumulate

from ahocorasick_rs import BytesAhoCorasick, Implementation

from harnessbook.core import secret_names
from harnessbook.core.documents import Json, strings_in
from harnessbook.core.secret_assignments import mask_named
from harnessbook.core.secret_shapes import MASK, SHAPES

# Control characters, direction overrides, and bytes of a file name that is not UTF-8.
_INVISIBLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_BEYOND_ASCII = "?"  # What the search for hints sees in place of any such character.


def _reveal(text: str) -> str:
    """Such characters can drive a terminal or make text read differently from what it says."""
    return _INVISIBLE.sub(lambda match: f"\\u{ord(match[0]):04x}", text.replace("\r\n", "\n"))


_STEPS: tuple[tuple[Sequence[str], Callable[[str], str]], ...] = (
    *((shape.hints, shape.apply) for shape in SHAPES),
    (secret_names.HINTS, mask_named),
    ([*filter(_INVISIBLE.match, map(chr, range(128))), _BEYOND_ASCII], _reveal),
)
# One pass over a text finds the hints of every step.
_HINTS = BytesAhoCorasick(
    [hint.encode() for hints, _ in _STEPS for hint in hints], implementation=Implementation.DFA
)
_STEP_OF_HINT = [step for step, (hints, _) in enumerate(_STEPS) for _ in hints]
_LONGEST_HINT = max(len(hint) for hints, _ in _STEPS for hint in hints)
_SLICE = 2**16


def mask_text(text: str) -> str:
    """`text` without its secrets, on the same lines. Mask before cutting text short."""
    return _mask_name(text) if len(text) < 100 else _mask(text)


@lru_cache(maxsize=4096)
def _mask_name(text: str) -> str:
    """The same few names and paths are masked again and again."""
    return _mask(text)


def mask_value(value: Json, *, by_name: bool = True) -> Json:
    """A document with every key and string masked.

    With `by_name`, all that stands under a key such as `password` goes too. That suits data, but
    not a schema, where the key only names a field.
    """
    # Most documents hold no secret, and most of their strings not even a hint of one.
    texts = strings_in(value)
    ends = list(accumulate(map(len, texts)))
    suspects = {texts[bisect_right(ends, start)] for _, start, _ in _hints_in("".join(texts))}
    changed = {text: masked for text in suspects if (masked := mask_text(text)) != text}
    names = (text for text in suspects if by_name and (text.isupper() or " " not in text.strip()))
    if not changed and not any(map(secret_names.may_be_secret_name, names)):
        return value

    def visit(item: Json, name: str) -> Json:
        if isinstance(item, str):
            return MASK if name and secret_names.is_secret(name, item) else changed.get(item, item)
        secret = bool(name) and secret_names.is_secret_name(name)
        if isinstance(item, list):
            return [visit(entry, name) for entry in item]
        if isinstance(item, dict):
            copy: dict[str, Json] = {}
            for key, entry in item.items():
                shown = changed.get(str(key), str(key))
                while shown in copy:
                    shown += "′"
                copy[shown] = visit(entry, name if secret or not by_name else _name_of(key, item))
            return copy
        return MASK if secret and type(item) in (int, float) else item

    return visit(value, "")


def _name_of(key: str, mapping: dict[str, Json]) -> str:
    """In `{name: API_KEY, value: …}` the value's name is its sibling."""
    if key == "value":
        for label in ("name", "key", "path"):
            if isinstance(name := mapping.get(label), str):
                return name
    return key


def _mask(text: str) -> str:
    for step in sorted({_STEP_OF_HINT[hint] for hint, _, _ in _hints_in(text)}):
        text = _STEPS[step][1](text)
    return text


def _hints_in(text: str) -> Iterable[tuple[int, int, int]]:
    """Each one's number, start and end."""
    if len(text) <= _SLICE + _LONGEST_HINT:
        data = text.encode("ascii", "replace").lower()
        return _HINTS.find_matches_as_indexes(data, overlapping=True)
    # In slices, or a text full of hints could fill the memory.
    return (
        (hint, offset + start, offset + end)
        for offset in range(0, len(text), _SLICE)
        for hint, start, end in _hints_in(text[offset : offset + _SLICE + _LONGEST_HINT])
    )
