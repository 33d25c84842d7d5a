"""Code blocks, coloured by Pygments in the classes that the theme styles."""

from functools import cache
from html import escape
from typing import TYPE_CHECKING

from markupsafe import Markup

if TYPE_CHECKING:
    from pygments.lexer import Lexer

# Some lexers take more than linear time.
_LONGEST_HIGHLIGHTED = 20_000


def code_block(code: str, language: str = "") -> Markup:
    lexer = _lexer(language.lower()) if language and len(code) <= _LONGEST_HIGHLIGHTED else None
    html = _highlight(code, lexer) if lexer else escape(code)
    return Markup(f'<div class="highlight"><pre><code>{html}</code></pre></div>')


@cache
def _lexer(language: str) -> "Lexer | None":
    from pygments.lexers import get_all_lexers, get_lexer_by_name

    # Asking for an unknown name would search every installed package for plug-ins.
    known = any(language in aliases for _, aliases, _, _ in get_all_lexers(plugins=False))
    return get_lexer_by_name(language, stripnl=False) if known else None


def _highlight(code: str, lexer: "Lexer") -> str:
    from pygments.token import STANDARD_TYPES

    parts = []
    for kind, text in lexer.get_tokens(code):
        while kind not in STANDARD_TYPES and kind.parent:
            kind = kind.parent
        style = STANDARD_TYPES.get(kind, "")
        plain = style in ("", "w", "p", "err")
        parts.append(escape(text) if plain else f'<span class="{style}">{escape(text)}</span>')
    return "".join(parts)
