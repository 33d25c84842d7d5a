"""Reads documents that may break their schema: any value gives a result of the asked type."""

import json

from harnessbook.core.documents import Json


def at(value: Json, *keys: str) -> Json:
    """The value under a chain of keys, or None."""
    for key in keys:
        value = value.get(key) if isinstance(value, dict) else None
    return value


def as_mapping(value: Json) -> dict[str, Json]:
    return value if isinstance(value, dict) else {}


def as_list(value: Json) -> list[Json]:
    """A lone value counts as a list of one, so that nothing written is passed over."""
    if isinstance(value, list):
        return value
    return [] if value is None or value == "" or value == {} else [value]


def as_text(value: Json) -> str:
    if isinstance(value, str):
        return value
    return "" if value is None else json.dumps(value, ensure_ascii=False)


def as_texts(value: Json) -> list[str]:
    return [] if value is None else [*filter(str.strip, map(as_text, as_list(value)))]


def as_word(value: Json) -> str:
    """A keyword such as a status, in lower case."""
    return as_text(value).strip().lower().removesuffix(".")


def as_status(value: Json) -> str:
    """`Needs Clarification` is `needs_clarification`."""
    return as_word(value).replace("-", "_").replace(" ", "_")


def is_raised(flag: Json) -> bool:
    """For a flag that warns or blocks, which must count however it is spelled."""
    return as_word(flag) in ("true", "yes", "1")


def as_number(value: Json) -> float | None:
    return value if type(value) in (int, float) else None


def as_count(value: Json) -> int | None:
    number = as_number(value)
    return int(number) if number is not None and number >= 0 else None
