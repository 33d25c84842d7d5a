"""Tells from its name whether a value is a secret."""

import re
from functools import lru_cache

HINTS = ("pass", "pw", "secret", "token", "key", "credential", "auth", "cookie")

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
_ACCOUNTS = "db database smtp mail user admin root redis mysql proxy ftp"
# "key" and "pass" are everyday words, secret only after one of these or in a variable's name.
_QUALIFIERS = {
    "key": "api access secret private signing encryption license master account client auth ssh "
    "service app subscription deploy shared",
    "pass": _ACCOUNTS,
    "pwd": _ACCOUNTS,
    "pw": _ACCOUNTS,
    "auth": "basic proxy",
}
_PLACEHOLDER = re.compile(
    r"""(?ix) | \$\{[^}]*\} | \$\(.* | \$\{\{.* | (?-i:\$[A-Z_][A-Z0-9_]*) | <.*> | \{.*\} | %\w+%
    | \[masked\].* | [*.…]+ | true | false | null | none | undefined | string | str | required
    | optional | read | write | bearer | basic | (?:process\.env|os\.environ|os\.getenv)\b.*"""
)
_COUNT_OR_TYPE = re.compile(r"[0-9]{1,7}|(?:[A-Z][a-z]++)*Token")


@lru_cache(maxsize=4096)
def _words(name: str) -> tuple[str, ...]:
    return tuple(word.lower() for word in re.findall(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+", name))


@lru_cache(maxsize=4096)
def is_secret_name(name: str) -> bool:
    """By the name's last word, so that `token_usage` and `key_paths` are not secrets."""
    words = _words(name)
    if not words or " " in name.strip():
        return False
    if words[-1].endswith(_SECRETS) or name in ("Pwd", "pwd"):  # PWD is the working directory.
        return True
    if words[-1] == "keys":
        return len(words) > 1 and words[-2] in _QUALIFIERS["key"].split()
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
        if _words(name)[-1] == "token" and _COUNT_OR_TYPE.fullmatch(value):
            return False
        return not sentence and not _PLACEHOLDER.fullmatch(value.strip())
    # SECRET_KEY_BASE and API_KEY_PROD may be secrets; TOKEN_BUDGET=5000 is not.
    return (
        may_be_secret_name(name)
        and is_opaque(value)
        and not re.match(r"[.~/$<]|\w+://|[\w/-]+\.[a-z]{2,4}$", value)
    )


def is_opaque(value: str) -> bool:
    """Whether this could not be a word or a number."""
    word_or_number = re.fullmatch(r"[A-Za-z][a-z]{0,19}(?:[-_/][a-z]+)*|[0-9.,]+", value)
    return len(value) >= 6 and " " not in value and not word_or_number
