"""Drops the fields that the run table keeps private, and command output wherever it was pasted."""

import re
from functools import lru_cache

from harnessbook.core.documents import Document, Json, keys_and_strings

_OUTPUT_WORDS = ("stdout", "stderr", "output", "transcript", "log")
_OUTPUT_FIELD = re.compile(
    rf"(?!expected_)(?:\w*_)?(?:logs|{'|'.join(_OUTPUT_WORDS)})"
    r"(?:_(?:tail|head|excerpt|snippet|text))?",
    re.IGNORECASE,
)
_FILE_NAME = re.compile(r"[\w~./-]{1,200}\.[a-z]{2,5}")


def withhold(document: Document, shown: tuple[str, ...] | None) -> tuple[Json, list[str]]:
    """What may be shown, and the names of the fields that may not. `shown` is the table's."""
    content, withheld = document.value, []
    if shown is not None:
        withheld = [key for key in content if key not in shown]
        content = {key: content[key] for key in content if key in shown}
    if any(map(_is_output_field, keys_and_strings(content)[0])):
        content = _without_output(content, withheld)
    return content, list(dict.fromkeys(withheld))


@lru_cache(maxsize=4096)
def _is_output_field(key: str) -> bool:
    return bool(_OUTPUT_FIELD.fullmatch(key))


def _without_output(value: Json, withheld: list[str]) -> Json:
    if isinstance(value, list):
        return [_without_output(entry, withheld) for entry in value]
    if not isinstance(value, dict):
        return value
    kept = {}
    for key, entry in value.items():
        if key == "manifest_patch":  # Its keys name parts of the code, such as a layer `output`.
            kept[key] = entry
        elif _is_output_field(key) and _may_be_output(entry):
            withheld.append(key)
        else:
            kept[key] = _without_output(entry, withheld)
    return kept


def _may_be_output(entry: Json) -> bool:
    if isinstance(entry, str):
        return bool(entry) and not _FILE_NAME.fullmatch(entry)
    return isinstance(entry, list | dict) and bool(entry)
