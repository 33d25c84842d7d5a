"""A progress bar for long work, on a terminal only."""

import sys
from collections.abc import Iterable, Iterator
from typing import TypeVar

import click

_Item = TypeVar("_Item")
_FEWEST_SHOWN = 100


def runs_bar(runs: Iterable[_Item], total: int) -> Iterator[_Item]:
    hidden = total < _FEWEST_SHOWN or not sys.stderr.isatty()
    with click.progressbar(
        runs, total, "Reviewing runs", hidden=hidden, show_pos=True, file=sys.stderr
    ) as bar:
        yield from bar
