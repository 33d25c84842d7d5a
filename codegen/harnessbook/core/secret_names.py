"""Values that are secret because of the name they are given: `DB_PASSWORD=…`, `token: …`."""

import re
from collections.abc import Iterator
from functools import lru_cache

from harnessbook.core.secret_shapes import MASK

HINTS = ("pass", "pwd", "secret", "token", "key", "credential", "auth", "cookie")

_PASSWORDS = ("password", "passwords", "passwd", "passphrase")
_SECRETS = (
    *_PASSWORDS,
    *(
        "secret",
        "secrets",
        "token",
        "credential",
        "credentials",
        "apikey",
        "authorization",
        "cookie",
    ),
)
# "key" and "pass" are everyday words, secret only after one of these or in a variable's name.
_QUALIFIERS = {
    "key": "api access secret private signing encryption license master account client auth ssh "
    "service app subscription deploy shared",
    "pass": "db database smtp mail user admin root redis mysql proxy ftp",
    "pwd": "db database smtp mail user admin root redis mysql proxy ftp",
    "auth": "basic proxy",
}
_PLACEHOLDER = re.compile(
    r"""(?ix) | \$\{[^}]*\} | \$\(.* | \$\{\{.* | (?-i:\$[A-Z_][A-Z0-9_]*) | <.*> | \{.*\} | %\w+%
    | \[masked\].* | [*.…]+ | true | false | null | none | undefined | string | str | required
    | optional | bearer | basic | (?:process\.env|os\.environ|os\.getenv)\b.*"""
)
_ASSIGNMENT = re.compile(
    r"""(?x) (?<![\w-]) (?P<flag>--)? (?P<name>[\w-]{3,80}+)
    (?: [\\"'`*\]]{0,3}+ [ \t]{0,8}+ (?P<sign>=>|:=|=(?!=)|:) | (?(flag)[ ]|(?!)) )"""
)
_VALUE = re.compile(
    r"""(?x) (?:\*\*(?=\s))? (?P<gap>[ \t]*+) (?:
        \\?(?P<quote>["'`]) (?P<quoted>(?:(?!\\?(?P=quote))(?:\\.|[^\n]))*+) \\?(?P=quote)
      | ["']? (?P<scheme>(?i:basic|bearer|token)[ ])? (?P<bare><[^<>\n]*+>|[^\s"'`]++) )"""
)
_SIGN = re.compile("[-=:](?:(?<!-)|-)")
_NO_SPACE = re.compile(r"\S*")
_WINDOW = 4096
_ENDS_CLAUSE = re.compile(r"""[ \t"'`]*+(?:$|[\n#|.,;)}\]])""")


@lru_cache(maxsize=4096)
def _words(name: str) -> tuple[str, ...]:
    return tuple(word.lower() for word in re.findall(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+", name))


@lru_cache(maxsize=4096)
def is_secret_name(name: str) -> bool:
    """By the name's last word, so that `token_usage` and `key_paths` are not secrets."""
    words = _words(name)
    if not words or " " in name.strip():
        return False
    if words[-1].endswith(_SECRETS):
        return True
    if len(words) < 2 or words[-1] not in _QUALIFIERS:
        return False
    return name.isupper() or words[-2] in _QUALIFIERS[words[-1]].split()


@lru_cache(maxsize=4096)
def may_be_secret_name(name: str) -> bool:
    """Whether `is_secret` could hold for any value of this name."""
    secret_words = (word in _SECRETS or word == "key" for word in _words(name))
    return is_secret_name(name) or (name.isupper() and any(secret_words))


def is_secret(name: str, value: str) -> bool:
    """Whether `value`, given as the whole value of `name`, must be hidden."""
    if is_secret_name(name):
        sentence = value.count(" ") >= 3 and not _words(name)[-1].endswith(_PASSWORDS)
        return not sentence and not _PLACEHOLDER.fullmatch(value.strip())
    # SECRET_KEY_BASE and API_KEY_PROD may be secrets; TOKEN_BUDGET=5000 is not.
    return (
        may_be_secret_name(name)
        and _is_opaque(value)
        and not re.match(r"[.~/$<]|\w+://|[\w/-]+\.[a-z]{2,4}$", value)
    )


def _is_opaque(value: str) -> bool:
    """Whether this could not be a word or a number."""
    word_or_number = re.fullmatch(r"[A-Za-z][a-z]{0,19}(?:[-_/][a-z]+)*|[0-9.,]+", value)
    return len(value) >= 6 and " " not in value and not word_or_number


def mask_assignments(text: str) -> str:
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
    if text[assignment.start() - 1 : assignment.start()] in ("?", "&", ";"):
        word = re.split("[&;]", word)[0]
    word = word if word.startswith((MASK, "$", "<", "{")) else word.rstrip(".,;)]}\\")
    if not is_secret(name, word.rstrip(".,;")) or word[0] in "#[|>":
        return None
    start = value.start("bare")
    # After a colon or a space, a plain word in mid-clause is the rest of a sentence.
    certain = (assignment["sign"] == "=" and not value["gap"]) or value["scheme"]
    if certain or _is_opaque(word) or _ENDS_CLAUSE.match(text, start + len(word)):
        return start, start + len(word)
    return None
