"""Hides tokens, keys, passwords and home paths in text and in documents."""

import re
from collections.abc import Callable, Sequence
from functools import lru_cache

from harnessbook.core import secret_names
from harnessbook.core.documents import Json, strings_in
from harnessbook.core.secret_assignments import mask_named
from harnessbook.core.secret_shapes import MASK, SHAPES

_Step = tuple[str, Callable[[str], str]]

_STEPS: tuple[_Step, ...] = (
    *((hint, shape.apply) for shape in SHAPES for hint in shape.hints),
    *((hint, mask_named) for hint in secret_names.HINTS),
)
# Control characters, direction overrides, and bytes of a file name that is not UTF-8.
_INVISIBLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def mask_text(text: str) -> str:
    """`text` without its secrets, on the same lines. Mask before cutting text short."""
    return _mask_name(text) if len(text) < 100 else _mask(text, _STEPS)


@lru_cache(maxsize=4096)
def _mask_name(text: str) -> str:
    """The same few names and paths are masked again and again."""
    return _mask(text, _STEPS)


def mask_value(value: Json, *, by_name: bool = True) -> Json:
    """A document with every key and string masked.

    With `by_name`, all that stands under a key such as `password` goes too. That suits data, but
    not a schema, where the key only names a field.
    """
    strings = set(strings_in(value))
    whole = "\n".join(strings)
    lowered = whole.lower()
    steps = [step for step in _STEPS if step[0] in lowered]
    # Most documents hold no secret, which one pass over all their text shows.
    names = (text for text in strings if by_name and (text.isupper() or " " not in text.strip()))
    if _mask(whole, steps) == whole and not any(map(secret_names.may_be_secret_name, names)):
        return value

    def visit(item: Json, name: str) -> Json:
        if isinstance(item, str):
            return MASK if name and secret_names.is_secret(name, item) else _mask(item, steps)
        secret = bool(name) and secret_names.is_secret_name(name)
        if isinstance(item, list):
            return [visit(entry, name) for entry in item]
        if isinstance(item, dict):
            copy: dict[str, Json] = {}
            for key, entry in item.items():
                shown = _mask(key, steps)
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


def _mask(text: str, steps: Sequence[_Step]) -> str:
    lowered = text.lower()
    applied = None
    for hint, apply in steps:
        if hint in lowered and apply != applied:
            text, applied = apply(text), apply
    return text if text.isprintable() else _INVISIBLE.sub(_visible, text.replace("\r\n", "\n"))


def _visible(match: re.Match[str]) -> str:
    """Such characters can drive a terminal or make text read differently from what it says."""
    return f"\\u{ord(match[0]):04x}"
