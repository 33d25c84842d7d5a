"""What a diagram is made of, and how its text is fitted without a browser."""

import unicodedata
from bisect import bisect_right
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

_NARROW, _USUAL, _BROAD, _WIDE = 35, 59, 78, 105  # Hundredths of an em.


class Box(NamedTuple):
    """A linked node: a short `label`, its `text`, and a `note` at the foot."""

    key: str
    label: str
    text: str
    href: str
    hover: str
    note: str = ""
    style: str = ""


class PlacedBox(NamedTuple):
    box: Box
    x: int
    y: int
    label: str
    lines: tuple[str, ...]
    note: tuple[str, ...]


class Arrow(NamedTuple):
    """`start` and `end` are positions in the drawing's boxes."""

    path: str
    start: int
    end: int
    style: str = ""


class Band(NamedTuple):
    label: str
    y: int
    height: int


class Drawing(NamedTuple):
    width: int
    height: int
    box_width: int
    box_height: int
    boxes: tuple[PlacedBox, ...]
    arrows: tuple[Arrow, ...]
    bands: tuple[Band, ...] = ()


def place(box: Box, x: int, y: int, width: int) -> PlacedBox:
    room = width - 18
    label = "".join(wrap(box.label, room, 11.5, 1))
    return PlacedBox(box, x, y, label, wrap(box.text, room, 12.5, 2), wrap(box.note, room, 11, 2))


def wrap(text: str, width: int, font_size: float, most_lines: int) -> tuple[str, ...]:
    """Break between words where possible, and end with an ellipsis if the text does not fit."""
    if not text:
        return ()
    rest, lines = " ".join(text[:400].split()), list[str]()
    while rest and len(lines) < most_lines:
        end = _fitting(rest, 100 * width / font_size)
        if end < len(rest) and len(lines) == most_lines - 1:
            return (*lines, rest[: max(end - 2, 1)].rstrip() + "…")
        if end < len(rest):
            breaks = (rest.rfind(mark, end // 3, end + (mark == " ")) for mark in " -/_")
            end = max(breaks) + 1 or end
        lines.append(rest[:end].rstrip())
        rest = rest[end:].lstrip()
    return tuple(lines)


def _fitting(text: str, room: float) -> int:
    """How many characters of `text` fit in `room`, in hundredths of an em."""
    ends = list(accumulate(map(_width, text[: int(room / _NARROW) + 1])))
    return max(bisect_right(ends, room), 1)


@lru_cache(maxsize=4096)
def _width(character: str) -> int:
    if character in " iljtfr.,:;'|!()/-":
        return _NARROW
    if character.isupper() or character in "mw":
        return _BROAD
    wide = character > "\u1100" and unicodedata.east_asian_width(character) in "WF"
    return _WIDE if wide else _USUAL
