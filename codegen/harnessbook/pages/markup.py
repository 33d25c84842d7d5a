"""Escapes and marks HTML. A run's page does so thousands of times, and seldom changes a thing."""

import html
from collections.abc import Callable
from functools import partial

from markupsafe import Markup

# `Markup`, for a string of finished HTML, in a third of the time.
finished: Callable[[str], Markup] = partial(str.__new__, Markup)
NOTHING = Markup()


def escape_text(text: str) -> str:
    """For use between tags, and never inside one."""
    return html.escape(text, quote=False) if "&" in text or "<" in text or ">" in text else text


def escape(text: str) -> str:
    return html.escape(text) if needs_escaping(text) else text


def needs_escaping(text: str) -> bool:
    return "&" in text or "<" in text or ">" in text or '"' in text or "'" in text


def as_html(text: str) -> str:
    """`Markup` as it is, and other text escaped for use between tags."""
    return text if type(text) is Markup else escape_text(text)
