"""Formats model-written text: paragraphs, lists, emphasis, code and http(s) links, and no more."""

import re
from collections.abc import Sequence
from functools import cache

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token
from markupsafe import Markup

from harnessbook.pages.markup import escape, finished
from harnessbook.pages.writer import Writer

# Past this, text is a paste and not prose, and is shown as typed.
_LONGEST_FORMATTED = 20_000

_OPENING_UNDERSCORE = re.compile(r"_(?<!\w_)")
_CODE_SPAN = re.compile("`([^`]+)`")
_URL = re.compile(r"""(\bhttps?://(?:[^\s<>"'`()\[\]]|\([^\s<>"'`()]*+\))+(?<![.,;:!?*]))""")
_LINK = '<a href="{}" rel="nofollow noopener noreferrer">'


def prose(text: str, writer: Writer) -> Markup:
    """One line of text gives inline HTML; more may give blocks."""
    return finished(prose_html(text, writer))


def prose_html(text: str, writer: Writer) -> str:
    """As `prose`, but a plain string, for code that joins thousands of them."""
    text = text.strip("\n")
    if len(text) > _LONGEST_FORMATTED:
        return Markup('<pre class="hb-plain">{}</pre>').format(text)
    # Most strings hold no markup but code spans, and are not worth a parser's time.
    if not _has_markup(text):
        return _code_and_words(text, writer) if "`" in text else _words(text, writer)
    tokens = _parser().parse(text) if "\n" in text else _parser().parseInline(text)
    if len(tokens) == 3 and tokens[0].type == "paragraph_open":
        tokens = tokens[1:2]
    return "".join([_block(token, writer) for token in tokens])


def _has_markup(text: str) -> bool:
    """One character is found ten times as fast as two, so it is sought first."""
    return (
        "\n" in text
        or "*" in text
        or ("]" in text and "](" in text)
        or ("`" in text and "``" in text)
        or ("_" in text and _OPENING_UNDERSCORE.search(text) is not None)
    )


@cache
def _parser() -> MarkdownIt:
    # Escapes, entities and references stay off: each would make typed characters vanish.
    parser = MarkdownIt("zero").enable(
        ["list", "fence", "newline", "emphasis", "backticks", "link"]
    )
    parser.inline.ruler.before("link", "image_as_text", _image_as_text)
    parser.validateLink = lambda url: bool(re.match(r"https?://", url, re.IGNORECASE))  # type: ignore[method-assign]
    return parser


def _image_as_text(state: StateInline, silent: bool) -> bool:
    if not state.src.startswith("![", state.pos, state.posMax):
        return False
    state.pending += "" if silent else "!["
    state.pos += 2
    return True


def _block(token: Token, writer: Writer) -> str:
    if token.type == "inline":
        return _inline(token.children or [], writer)
    if token.type == "fence":
        return f"<pre><code>{escape(token.content)}</code></pre>"
    if token.hidden:
        return ""
    start = token.attrs.get("start")
    return (
        f"</{token.tag}>"
        if token.nesting < 0
        else f"<{token.tag}{f' start={int(start)}' if start else ''}>"
    )


def _inline(tokens: Sequence[Token], writer: Writer) -> str:
    literal = _mistaken_emphasis(tokens)
    parts, words = [], ""
    in_link = False
    for index, token in enumerate([*tokens, Token("end", "", 0)]):
        if token.type == "text" or index in literal:
            words += token.markup if index in literal else token.content
            continue
        parts.append(escape(words) if in_link else _words(words, writer))
        words = ""
        if token.type == "code_inline":
            parts.append(
                f"<code>{escape(token.content)}</code>"
                if in_link
                else writer.code(token.content, "name")
            )
        elif token.type == "link_open":
            parts.append(_LINK.format(escape(str(token.attrs["href"]))))
        elif token.type.endswith("break"):
            parts.append("<br>")
        elif token.nesting:
            parts.append(f"<{'/' if token.nesting < 0 else ''}{token.tag}>")
        in_link = token.type == "link_open" or (in_link and token.type != "link_close")
    return "".join(parts)


def _mistaken_emphasis(tokens: Sequence[Token]) -> set[int]:
    """The marks in `__init__.py`, `src/**/*.ts` and `2*3*4`, which a reviewer must see."""

    def text(index: int) -> str:
        return (
            tokens[index].content
            if 0 <= index < len(tokens) and tokens[index].type == "text"
            else ""
        )

    literal: set[int] = set()
    opened: list[int] = []
    for index, token in enumerate(tokens):
        if token.tag in ("em", "strong") and token.nesting > 0:
            opened.append(index)
        elif token.tag in ("em", "strong"):
            start = opened.pop()
            if (
                token.markup == "__"
                or re.search(r"[\w/.*-]$", text(start - 1)[-1:])
                or re.match(r"[\w/*]|\.\w", text(index + 1))
                or text(start + 1).startswith(("/", "."))
            ):
                literal |= {start, index}
    return literal


def _code_and_words(text: str, writer: Writer) -> str:
    pieces = _CODE_SPAN.split(text)
    return "".join(
        [writer.code(p, "name") if i % 2 else _words(p, writer) for i, p in enumerate(pieces)]
    )


def _words(text: str, writer: Writer) -> str:
    if ":" not in text or "://" not in text:
        return writer.html(text)
    return "".join(
        f"{_LINK.format(escape(piece))}{escape(piece)}</a>" if index % 2 else writer.html(piece)
        for index, piece in enumerate(_URL.split(text))
    )
