"""Writes run text into GitHub Markdown and Mermaid so that it stays text."""

import re
from collections.abc import Iterable, Sequence

from harnessbook.core.wording import shorten

_LONGEST_TEXT = 600
# An underscore inside a word is no markup, and reads better bare.
_MARKUP = re.compile(
    r"[\\`*\[\]<>|~&$]|(?<![^\W_])_|_(?![^\W_])|^[#+=-]|(?<=^\d)[.)]|(?<=^\d\d)[.)]"
)
# GitHub finds `@user`, `#12`, `GH-12` and `:emoji:` in the rendered text, escaped or not.
_REFERENCE = re.compile(r"(@(?=\w)|#(?=\d)|\bGH-(?=\d)|:(?=[\w+-]+:))", re.IGNORECASE)


def text(words: str) -> str:
    """One line, in which only code spans are still markup."""
    pieces = re.split("`([^`]+)`", shorten(words, _LONGEST_TEXT))
    parts: list[str] = []
    for index, piece in enumerate(pieces):
        # Two spans with nothing between them would merge their backticks.
        touching = index > 1 and not pieces[index - 1]
        parts.append(f"{' ' * touching}{code(piece)}" if index % 2 else _escaped(piece))
    return "".join(parts)


def code(words: str) -> str:
    words = shorten(words, _LONGEST_TEXT)
    return f"`{words}`" if words and not re.search(r"[`|\\]", words) else _escaped(words)


def table(columns: Sequence[str], rows: Iterable[Sequence[str]]) -> list[str]:
    """The lines of a table. Its cells must have gone through `text` or `code`."""
    return [f"| {' | '.join(row)} |" for row in (columns, ["---"] * len(columns), *rows)]


def mermaid_label(*lines: str) -> str:
    """Mermaid reads `#NN;` as that character, whatever it would otherwise mean."""
    safe = (
        re.sub(r"[^\w ,./·-]|_", lambda m: f"#{ord(m[0])};", shorten(line, 70))
        for line in lines
        if line
    )
    return f'"{"<br>".join(safe) or " "}"'


def _escaped(words: str) -> str:
    return _REFERENCE.sub(r"\1&#8203;", _MARKUP.sub(r"\\\g<0>", words))
