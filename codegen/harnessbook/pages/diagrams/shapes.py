"""What a diagram is made of, and how its text is fitted without a browser."""

import unicodedata
from typing import NamedTuple

_EMS_PER_CHARACTER = 0.59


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
    rest, lines = " ".join(text[:400].split()), list[str]()
    while rest and len(lines) < most_lines:
        end = _fitting(rest, width / font_size)
        if end < len(rest) and len(lines) == most_lines - 1:
            return (*lines, rest[: max(end - 2, 1)].rstrip() + "…")
        if end < len(rest):
            breaks = (rest.rfind(mark, end // 3, end + (mark == " ")) for mark in " -/_")
            end = max(breaks) + 1 or end
        lines.append(rest[:end].rstrip())
        rest = rest[end:].lstrip()
    return tuple(lines)


def _fitting(text: str, ems: float) -> int:
    """How many characters of `text` fit."""
    for index, character in enumerate(text):
        if character in " iljtfr.,:;'|!()/-":
            ems -= 0.35
        elif character.isupper() or character in "mw":
            ems -= 0.78
        else:
            wide = character > "\u1100" and unicodedata.east_asian_width(character) in "WF"
            ems -= 1.05 if wide else _EMS_PER_CHARACTER
        if ems < 0:
            return max(index, 1)
    return len(text)
