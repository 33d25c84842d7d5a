"""Lays out steps in order, left to right, wrapping like text."""

import itertools
from collections.abc import Sequence

from harnessbook.pages.diagrams.shapes import Arrow, Box, Drawing, place

_WIDTH, _HEIGHT, _GAP_X, _GAP_Y, _MARGIN = 156, 92, 19, 26, 2


def draw_flow(boxes: Sequence[Box], columns: int) -> Drawing:
    placed = [
        place(
            box,
            _MARGIN + index % columns * (_WIDTH + _GAP_X),
            _MARGIN + index // columns * (_HEIGHT + _GAP_Y),
            _WIDTH,
        )
        for index, box in enumerate(boxes)
    ]
    arrows = []
    for index, (start, end) in enumerate(itertools.pairwise(placed)):
        if start.y == end.y:
            path = f"M{start.x + _WIDTH} {start.y + _HEIGHT // 2}H{end.x - 1}"
        else:
            turn = _GAP_Y // 2 - 7
            path = (
                f"M{start.x + _WIDTH // 2} {start.y + _HEIGHT}v{turn}q0 4 -4 4"
                f"H{end.x + _WIDTH // 2 + 4}q-4 0 -4 4V{end.y - 1}"
            )
        arrows.append(Arrow(path, index, index + 1))
    width = 2 * _MARGIN + columns * (_WIDTH + _GAP_X) - _GAP_X
    return Drawing(
        width, placed[-1].y + _HEIGHT + _MARGIN, _WIDTH, _HEIGHT, tuple(placed), tuple(arrows)
    )
