"""A progress bar for long work, on a terminal only."""

import os
import sys
from collections.abc import Iterable, Iterator
from typing import TypeVar

import click

_Item = TypeVar("_Item")
_FEWEST_SHOWN = 100


def runs_bar(runs: Iterable[_Item], total: int, label: str = "Reviewing runs") -> Iterator[_Item]:
    can_redraw = sys.stderr.isatty() and os.environ.get("TERM") != "dumb"
    hidden = total < _FEWEST_SHOWN or not can_redraw
    with click.progressbar(
        runs, total, label, hidden=hidden, show_pos=True, width=20, file=sys.stderr
    ) as bar:
        yield from bar
