"""Finds named secrets in running text: `DB_PASSWORD=…`, `token: …`, `--password …`."""

import re
from collections.abc import Iterator

from harnessbook.core.secret_names import is_opaque, is_secret, may_be_secret_name
from harnessbook.core.secret_shapes import MASK

_ASSIGNMENT = re.compile(
    r"""(?x) (?<![\w-]) (?P<flag>--)? (?P<name>[\w-]{3,80}+)
    (?: [\\"'`*\]]{0,3}+ [ \t]{0,8}+ (?P<sign>=>|:=|=(?!=)|:) | (?(flag)[ ]|(?!)) )"""
)
_VALUE = re.compile(
    r"""(?x) (?:\*\*(?=\s))? (?P<gap>[ \t]*+) (?:
        \\?(?P<quote>["'`]) (?P<quoted>(?:(?!\\?(?P=quote))(?:\\.|[^\n]))*+) \\?(?P=quote)
      | ["']? (?P<scheme>(?i:basic|bearer|token)[ ])? (?P<bare><[^<>\n]*+>|[^\s"'`]++) )"""
)
_EXPRESSION = re.compile(
    r"[A-Za-z_]\w*+(?:\.[A-Za-z_]\w*+)*+(?:\((?:\)|[\"'a-z_]|$)|\[(?:[\"'a-z_]|$))"
)
_SIGN = re.compile("[-=:](?:(?<!-)|-)")
_NO_SPACE = re.compile(r"\S*")
_WINDOW = 4096
_SAID = (
    r"""(?P<quote>["'`])?"""
    r"""(?P<value>(?(quote)[^"'`\n]{1,200}+(?=(?P=quote))|[^\s"'`,;)]{6,200}+))"""
)
_LABELLED = (
    ("</", r"<(?P<name>[\w-]{3,80}+)>(?P<value>[^<\n]{1,500}+)(?=</)"),
    # Only a value with a digit, since the next cell more often describes the setting.
    (
        "|",
        r"\| *+`?(?P<name>[\w-]{3,80}+)`? *+\| *+`?"
        r"(?P<value>(?=[^\s|]{0,200}[0-9])[^\s|`]{6,200}+)(?=`? *+\|)",
    ),
    ("password ", rf"(?i)\b(?P<name>password) (?:(?:is|was|to) |(?=')){_SAID}"),
)
_ENDS_CLAUSE = re.compile(r"""[ \t"'`]*+(?:$|[\n#|.,;)}\]])""")


def mask_named(text: str) -> str:
    return _mask_labelled(_mask_assignments(text))


def _mask_assignments(text: str) -> str:
    """Mask the values in `NAME=value`, `name: value` and `--name value`."""
    parts: list[str] = []
    done = 0
    for assignment in _assignments(text):
        if assignment.start() < done or not may_be_secret_name(assignment["name"]):
            continue
        # The window keeps a line full of names from being scanned once for each of them.
        if (value := _VALUE.match(text, assignment.end(), assignment.end() + _WINDOW)) is None:
            continue
        if span := _secret_span(assignment, value):
            parts += [text[done : span[0]], MASK]
            # A value that fills the window goes on to the next space.
            rest = (
                _NO_SPACE.match(text, span[1]) if value.end() == value.endpos < len(text) else None
            )
            done = rest.end() if rest else span[1]
    return "".join([*parts, text[done:]])


def _mask_labelled(text: str) -> str:
    """Mask `<password>…</password>`, `| DB_PASSWORD | … |` and `the password is "…"`."""

    def hide(match: re.Match[str]) -> str:
        name, value = match["name"], match["value"]
        quoted = match.groupdict().get("quote") or match[0].startswith("<")
        if not (is_secret(name, value) and (quoted or is_opaque(value.rstrip(".")))):
            return match[0]
        return match[0].removesuffix(value) + MASK

    lowered = text.lower()
    for clue, pattern in _LABELLED:
        if clue in lowered:
            text = re.sub(pattern, hide, text)
    return text


def _assignments(text: str) -> Iterator[re.Match[str]]:
    """Looks only near a sign, since trying the pattern at every word is slow."""
    done = 0
    while sign := _SIGN.search(text, done):
        near = _ASSIGNMENT.search(text, max(sign.start() - 95, done), sign.start() + 95)
        done = near.end() if near else sign.end()
        if near and near.end() == near.endpos:  # The window may have cut `==` or `=>` in two.
            near = _ASSIGNMENT.match(text, near.start())
        yield from [near] if near else []


def _secret_span(assignment: re.Match[str], value: re.Match[str]) -> tuple[int, int] | None:
    name, text = assignment["name"], value.string
    if value["quote"]:
        # In `NAME=` and `OTHER`, the backticks close and open code spans.
        between_spans = value["quote"] == "`" and not value["gap"]
        secret = not between_spans and is_secret(name, value["quoted"])
        return value.span("quoted") if secret else None
    word = value["bare"]
    if value["gap"] and _EXPRESSION.match(word):
        return None  # In `token = lexer.next()` the value is code.
    if text[assignment.start() - 1 : assignment.start()] in ("?", "&", ";"):
        word = re.split("[&;]", word)[0]
    word = word if word.startswith((MASK, "$", "<", "{")) else word.rstrip(".,;)]}\\")
    if not is_secret(name, word.rstrip(".,;")) or word[0] in "#[|>":
        return None
    start = value.start("bare")
    # After a colon or a space, a plain word in mid-clause is the rest of a sentence.
    certain = (assignment["sign"] == "=" and not value["gap"]) or value["scheme"]
    if certain or is_opaque(word) or _ENDS_CLAUSE.match(text, start + len(word)):
        return start, start + len(word)
    return None
