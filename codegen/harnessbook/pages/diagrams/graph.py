"""Lays out a directed graph on a grid that grows downwards, so that it never outgrows the page.

Groups are bands, one under another. Inside a band a box stands below all that it needs, and near
their columns. An arrow that would cross a box runs in the gutter between two columns.
"""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from harnessbook.core.graphs import Graph, dependency_order
from harnessbook.pages.diagrams.shapes import Arrow, Band, Box, Drawing, PlacedBox, place, wrap

MOST_COLUMNS = 4

_SMALL_GROUP = 16
_BOX_WIDTHS = {1: 280, 2: 196, 3: 186, 4: 156}
_GAP_X, _GAP_Y, _MARGIN, _BAND_HEAD, _BAND_FOOT, _BAND_GAP = 26, 34, 26, 46, 18, 8

_Cell = tuple[int, int]  # Row and column.


@dataclass(frozen=True)
class Group:
    """One with no label is drawn with no band around it."""

    label: str
    boxes: Sequence[Box]


def draw_graph(
    groups: Sequence[Group], needs: Graph, style: Callable[[str, str], str], box_width: int = 0
) -> Drawing:
    """Arrows run from a need to the box that needs it; `style` gives each its CSS class."""
    order = dependency_order(needs)
    group_rows = [_rows(group, needs, order) for group in groups]
    columns = max(len(boxes) for rows in group_rows for boxes in rows)
    box_width, box_height = box_width or _BOX_WIDTHS[columns], 60
    width = 2 * _MARGIN + columns * (box_width + _GAP_X) - _GAP_X

    cells: dict[str, _Cell] = {}
    placed: dict[str, PlacedBox] = {}
    bands, row, y = [], 0, 0
    for group, rows in zip(groups, group_rows, strict=True):
        top, y = y, y + (_BAND_HEAD if group.label else _BAND_FOOT)
        for boxes in rows:
            for column, box in _columns(boxes, needs, cells, columns).items():
                cells[box.key] = (row, column)
                placed[box.key] = place(box, _MARGIN + column * (box_width + _GAP_X), y, box_width)
            row, y = row + 1, y + box_height + _GAP_Y
        y += _BAND_FOOT - _GAP_Y
        if group.label:
            bands.append(Band("".join(wrap(group.label, width - 30, 12, 1)), top, y - top))
        y += _BAND_GAP

    router = _Router(cells, placed, box_width, box_height)
    index = {key: position for position, key in enumerate(placed)}
    pairs = [(need, key) for key in placed for need in needs[key]]
    arrows = (
        Arrow(path, index[start], index[end], style(start, end))
        for (start, end), path in zip(pairs, router.paths(pairs), strict=True)
    )
    return Drawing(
        width,
        y - _BAND_GAP,
        box_width,
        box_height,
        tuple(placed.values()),
        tuple(arrows),
        tuple(bands),
    )


def _rows(group: Group, needs: Graph, order: list[str]) -> list[list[Box]]:
    """A box goes below each box of its group that it needs, even by way of other groups."""
    boxes = {box.key: box for box in group.boxes}
    rows: list[list[Box]] = []
    row_of: dict[str, int] = {}
    for key in order:
        row = max((row_of.get(need, -1) for need in needs[key]), default=-1)
        if key in boxes:
            # In a large group, a box that rose to the top would be far from those that need it.
            row = max(row + 1, len(rows) - 2 if len(boxes) > _SMALL_GROUP else 0)
            while row < len(rows) and len(rows[row]) == MOST_COLUMNS:
                row += 1
            if row == len(rows):
                rows.append([])
            rows[row].append(boxes[key])
        row_of[key] = row
    return rows


def _columns(row: list[Box], needs: Graph, cells: dict[str, _Cell], columns: int) -> dict[int, Box]:
    """Each box as near as can be to the lowest of the boxes that it needs."""

    def wish(box: Box) -> float:
        above = [cells[need] for need in needs[box.key] if need in cells]
        lowest = max(above, default=(0, 0))[0]
        nearest = [column for row, column in above if row == lowest]
        return sum(nearest) / len(nearest) if nearest else columns

    line: dict[int, Box] = {}
    for position, box in enumerate(sorted(row, key=wish)):
        first_free, last_free = max(line, default=-1) + 1, columns - len(row) + position
        wanted = int(wish(box)) % columns  # A box with no needs goes as far left as it can.
        line[min(max(wanted, first_free), last_free)] = box
    return line


class _Router:
    def __init__(
        self, cells: dict[str, _Cell], boxes: dict[str, PlacedBox], width: int, height: int
    ) -> None:
        self.cells, self.boxes, self.width, self.height = cells, boxes, width, height
        self.occupied = set(cells.values())
        self.gutter_uses: Counter[int] = Counter()

    def paths(self, pairs: list[tuple[str, str]]) -> list[str]:
        lanes = [self.lane(start, end) for start, end in pairs]
        exits = self.ports(
            [
                (s, self.centre(e) if lane is None else lane)
                for (s, e), lane in zip(pairs, lanes, strict=True)
            ]
        )
        entries = self.ports(
            [
                (e, self.centre(s) if lane is None else lane)
                for (s, e), lane in zip(pairs, lanes, strict=True)
            ]
        )
        paths = []
        for (start, end), lane, x1, x2 in zip(pairs, lanes, exits, entries, strict=True):
            y1, y2 = self.boxes[start].y + self.height, self.boxes[end].y - 1
            if lane is None:
                bend = y1 if self.cells[end][0] == self.cells[start][0] + 1 else y2 - _GAP_Y
                middle = (bend + y2) // 2
                paths.append(
                    f"M{x1} {y1}V{bend}C{x1} {middle} {x2} {middle - 6} {x2} {y2 - 5}V{y2}"
                )
            else:
                paths.append(_through_gutter(x1, y1, lane, x2, y2))
        return paths

    def centre(self, key: str) -> int:
        return self.boxes[key].x + self.width // 2

    def lane(self, start: str, end: str) -> int | None:
        """The x of the gutter track for this arrow, or None where it can run straight down."""
        (row, column), (end_row, end_column) = self.cells[start], self.cells[end]
        if row < end_row and all(
            (between, column) not in self.occupied for between in range(row + 1, end_row)
        ):
            return None
        to_the_left = column < end_column or (column == end_column == 0)
        gutter = self.boxes[end].x + (-_GAP_X // 2 if to_the_left else self.width + _GAP_X // 2)
        self.gutter_uses[gutter] += 1
        return gutter + (8, 0, -4, 4, -8)[self.gutter_uses[gutter] % 5]

    def ports(self, ends: list[tuple[str, int]]) -> list[int]:
        """Spread each box's arrows along its side, in the order of where they lead."""
        by_box: dict[str, list[int]] = {}
        for index in sorted(range(len(ends)), key=lambda index: ends[index][1]):
            by_box.setdefault(ends[index][0], []).append(index)
        xs = [0] * len(ends)
        for key, indexes in by_box.items():
            step = min(18, (self.width - 30) / len(indexes))
            for position, index in enumerate(indexes):
                xs[index] = round(self.centre(key) + (position - (len(indexes) - 1) / 2) * step)
        return xs


def _through_gutter(x1: int, y1: int, lane: int, x2: int, y2: int) -> str:
    """Down, across to the gutter, along it, across and down, with rounded corners."""
    shift = lane // 4 % 3 * 3  # Arrows on different tracks also turn at different heights.
    leave, arrive = y1 + 7 + shift, y2 - 13 - shift
    out, along, back = (5 if b > a else -5 for a, b in ((x1, lane), (leave, arrive), (lane, x2)))
    return (
        f"M{x1} {y1}V{leave - 5}q0 5 {out} 5H{lane - out}q{out} 0 {out} {along}"
        f"V{arrive - along}q0 {along} {back} {along}H{x2 - back}q{back} 0 {back} 5V{y2}"
    )
