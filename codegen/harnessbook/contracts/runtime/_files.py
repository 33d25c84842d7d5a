"""Reads a run file as the harness does. Stock PyYAML would misread `no`, `12:30` and dates."""

import json
import re
from collections.abc import Iterator
from importlib import import_module
from os import PathLike
from pathlib import Path
from typing import Any

_MAX_NODES = 1_000_000
_CONSTANTS: dict[str, bool | None] = {
    **dict.fromkeys(("", "~", "null", "Null", "NULL")),
    **dict.fromkeys(("true", "True", "TRUE"), True),
    **dict.fromkeys(("false", "False", "FALSE"), False),
}
_FLOAT = re.compile(r"[-+]?(\.[0-9]+|[0-9]+(\.[0-9]*)?)([eE][-+]?[0-9]+)?")
_FENCED = re.compile(r"^```(?:ya?ml|json)?[ \t]*\n(.*?)^```", re.DOTALL | re.MULTILINE)
_PLAIN = "?"


def read_data(path: str | PathLike[str]) -> Any:
    """The value in a JSON or YAML 1.2 file. Raises `ValueError` if the file is neither."""
    text = Path(path).read_text(encoding="utf-8-sig")
    if fenced := _FENCED.search(text):
        text = fenced[1]
    try:
        return json.loads(text)
    except (ValueError, RecursionError) as error:
        if Path(path).suffix.lower() == ".json":
            raise ValueError(f"{path} is not valid JSON: {error}") from error
    yaml = import_module("yaml")
    try:
        reader = yaml.BaseLoader(text)
        reader.DEFAULT_SCALAR_TAG = _PLAIN
        node = reader.get_single_node()
        return None if node is None else _value(node, iter(range(_MAX_NODES)))
    except (yaml.YAMLError, ValueError, RecursionError) as error:
        raise ValueError(f"{path} is not valid YAML: {error}") from error


def _value(node: Any, budget: Iterator[int]) -> Any:
    if next(budget, None) is None:
        raise ValueError("its aliases expand too far")
    if node.id == "scalar":
        return _scalar(node.value) if node.tag == _PLAIN and not node.style else node.value
    if node.id == "sequence":
        return [_value(item, budget) for item in node.value]
    mapping: dict[str, Any] = {}
    for key, item in node.value:
        if key.id != "scalar" or key.value in mapping:
            raise ValueError(f"the key on line {key.start_mark.line + 1} is repeated or not text")
        mapping[key.value] = _value(item, budget)
    return mapping


def _scalar(text: str) -> Any:
    if re.fullmatch(r"[-+]?[0-9]+", text):
        return int(text)
    if re.fullmatch(r"0o[0-7]+|0x[0-9a-fA-F]+", text):
        return int(text, 0)
    return float(text) if _FLOAT.fullmatch(text) else _CONSTANTS.get(text, text)
