"""YAML 1.2 and JSON text to plain values, with limits and line numbers."""

import json
import math
import re
import tomllib
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import yaml
from yaml._yaml import CParser

from harnessbook.core.errors import UnreadableError

# Users' documents may hold anything, so they are typed where they are used.
Json = Any
Location = Sequence[str | int]

MAX_DEPTH = 100
MAX_ALIAS_SIZE = 2_000_000

_WORDS: dict[str, bool | None] = {
    **dict.fromkeys(("", "~", "null", "Null", "NULL")),
    **dict.fromkeys(("true", "True", "TRUE"), True),
    **dict.fromkeys(("false", "False", "FALSE"), False),
}
_NUMBER = re.compile(
    r"(?P<int>[-+]?[0-9]+)|(?P<based>0o[0-7]+|0x[0-9a-fA-F]+)"
    r"|[-+]?(?:\.[0-9]+|[0-9]+(?:\.[0-9]*)?)(?:[eE][-+]?[0-9]+)?"
)
_LONGEST_NUMBER = 300
_BREAKS_OF_1_1 = re.compile("[\x85\u2028\u2029]")
_FENCE = re.compile(r"^```(?:ya?ml|json)?[ \t]*\n", re.MULTILINE | re.IGNORECASE)
_TOO_DEEP = f"is nested more than {MAX_DEPTH} levels deep"


@dataclass(frozen=True)
class Document:
    """A parsed file. Lines are found on demand, since most documents have nothing to report."""

    value: Json
    text: str

    def line_of(self, location: Location) -> int | None:
        """The line of the value at `location`, or else of its nearest ancestor."""
        steps = tuple(str(step) for step in location)
        while steps and steps not in self._lines:
            steps = steps[:-1]
        return self._lines.get(steps)

    @cached_property
    def _lines(self) -> dict[tuple[str, ...], int]:
        lines: dict[tuple[str, ...], int] = {}
        # Some JSON is not YAML; the lines found up to there still hold.
        with suppress(UnreadableError, yaml.YAMLError):
            _Builder(self.text, lines).build()
        return lines


def parse_json(text: str) -> Document:
    try:
        value = json.loads(text, parse_float=_scalar, parse_int=_scalar, parse_constant=str)
    except json.JSONDecodeError as error:
        problem = error.msg.removesuffix(" at").removesuffix(" starting")
        raise UnreadableError(f"is not valid JSON ({problem})", error.lineno) from error
    except RecursionError as error:
        raise UnreadableError(_TOO_DEEP) from error
    try:
        "".join(strings_in(value)).encode()
    except UnicodeEncodeError as error:
        raise UnreadableError("holds half of a \\u surrogate pair") from error
    return Document(value, text)


def parse_yaml(text: str) -> Document:
    if text.lstrip().startswith("{"):
        with suppress(UnreadableError):
            return parse_json(text)  # Unlike YAML, JSON may repeat a key.
    try:
        return Document(_Builder(text).build(), text)
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else None
        # The parser looks ahead, and can meet its own limit before we meet ours.
        too_deep = "nesting depth" in str(error.problem)
        cause = _TOO_DEEP if too_deep else f"is not valid YAML ({error.problem})"
        raise UnreadableError(cause, line) from error
    except yaml.reader.ReaderError as error:
        line = _modern(text).encode().count(b"\n", 0, error.position) + 1
        raise UnreadableError(f"is not valid YAML ({error.reason})", line) from error


def parse_toml(text: str) -> Json:
    """With dates as text, as in the other formats."""
    try:
        return parse_json(json.dumps(tomllib.loads(text), default=str)).value
    except (ValueError, RecursionError) as error:
        raise UnreadableError(f"is not valid TOML ({error})") from error


def parse_document(name: str, text: str) -> Document:
    """Parse `text` as the file name's extension says."""
    return parse_json(text) if name.lower().endswith(".json") else parse_yaml(text)


def unfence(text: str) -> str:
    """The first fenced block, on its own line numbers, as the harness reads an agent's answer."""
    opening = _FENCE.search(text) if "```" in text else None
    end = text.find("\n```", opening.end() - 1) if opening else -1
    if opening is None or end < 0:
        return text
    return "\n" * text.count("\n", 0, opening.end()) + text[opening.end() : end + 1]


def keys_and_strings(value: Json) -> tuple[set[str], list[str]]:
    """All that `value` holds of each, in no set order."""
    keys: set[str] = set()
    strings: list[str] = []
    level = [value]
    for _ in range(MAX_DEPTH + 1):
        below: list[Json] = []
        for item in level:
            if type(item) is str:
                strings.append(item)
            elif type(item) is dict:
                keys.update(item)
                below += item.values()
            elif type(item) is list:
                below += item
        if not below:
            return keys, strings
        level = below
    raise UnreadableError(_TOO_DEEP)


def strings_in(value: Json) -> list[str]:
    """Its keys too, each once."""
    keys, strings = keys_and_strings(value)
    return [*keys, *strings]


def _scalar(text: str) -> Json:
    """A plain scalar by the YAML 1.2 core schema. A number that JSON cannot hold stays text."""
    if text in _WORDS:
        return _WORDS[text]
    # Signs, the point and digits sort before the colon, and letters after it.
    match = _NUMBER.fullmatch(text) if text < ":" and len(text) <= _LONGEST_NUMBER else None
    if match is None:
        return text
    if match.lastgroup:
        return int(text, 10 if match.lastgroup == "int" else 0)
    number = float(text)
    return number if math.isfinite(number) else text


def _modern(text: str) -> str:
    """The C parser would end a line at characters that YAML 1.2 takes for text."""
    return text if text.isascii() else _BREAKS_OF_1_1.sub(" ", text)


def _line(event: Any) -> int:
    return int(event.start_mark.line) + 1


class _Builder:
    """Builds one value from the C parser's events: PyYAML's own loaders follow YAML 1.1."""

    def __init__(self, text: str, lines: dict[tuple[str, ...], int] | None = None) -> None:
        self.next_event: Any = CParser(_modern(text)).get_event
        self.lines = lines
        self.steps: tuple[str, ...] = ()
        self.anchors: dict[str, Json] = {}
        self.alias_size = 0

    def build(self) -> Json:
        self.next_event()
        if type(self.next_event()) is yaml.StreamEndEvent:
            return None
        event = self.next_event()
        if self.lines is not None:
            self.lines[()] = _line(event)
        value = self.node(event, 0)
        self.next_event()
        if type(event := self.next_event()) is not yaml.StreamEndEvent:
            raise self.fault("holds more than one YAML document", event)
        return value

    def node(self, event: Any, depth: int) -> Json:
        kind = type(event)
        if kind is yaml.ScalarEvent:
            quoted = event.style or event.tag in ("!", "tag:yaml.org,2002:str")
            value = event.value if quoted else _scalar(event.value)
        elif kind is yaml.AliasEvent:
            return self.alias(event, depth)
        elif depth >= MAX_DEPTH:
            raise self.fault(_TOO_DEEP, event)
        elif kind is yaml.MappingStartEvent:
            value = self.mapping(depth + 1)
        else:
            value = []
            while type(item := self.next_event()) is not yaml.SequenceEndEvent:
                if self.lines is not None:
                    self.note(depth + 1, str(len(value)), item)
                value.append(self.node(item, depth + 1))
        if event.anchor:
            self.anchors[event.anchor] = value
        return value

    def mapping(self, depth: int) -> dict[str, Json]:
        value: dict[str, Json] = {}
        next_event = self.next_event
        while type(event := next_event()) is yaml.ScalarEvent:
            key = event.value
            if key in value:
                raise self.fault(f"repeats the key `{key}`", event)
            if self.lines is not None:
                self.note(depth, key, event)
            entry = next_event()
            # Nearly every entry is a bare scalar, and a call for each would cost a fifth more.
            if type(entry) is yaml.ScalarEvent and not (entry.anchor or entry.tag):
                value[key] = entry.value if entry.style else _scalar(entry.value)
            else:
                value[key] = self.node(entry, depth)
        if type(event) is not yaml.MappingEndEvent:
            raise self.fault("has a key that is not plain text", event)
        return value

    def note(self, depth: int, step: str, event: Any) -> None:
        assert self.lines is not None
        self.steps = (*self.steps[: depth - 1], step)
        self.lines[self.steps] = _line(event)

    def alias(self, event: Any, depth: int) -> Json:
        """Charge the alias what it expands to, because later stages walk it in full."""
        if event.anchor not in self.anchors:
            raise self.fault("has an alias to an unknown or unfinished anchor", event)
        level = [self.anchors[event.anchor]]
        while level:
            below: list[Json] = []
            for item in level:
                self.alias_size += 10 + (len(item) if isinstance(item, str) else 0)
                if isinstance(item, dict):
                    below += [*item, *item.values()]
                elif isinstance(item, list):
                    below += item
                if self.alias_size > MAX_ALIAS_SIZE:
                    raise self.fault("has aliases that expand past the limit of 2 MB", event)
            if depth > MAX_DEPTH:
                raise self.fault(_TOO_DEEP, event)
            level, depth = below, depth + 1
        return self.anchors[event.anchor]

    @staticmethod
    def fault(cause: str, event: Any) -> UnreadableError:
        return UnreadableError(cause, _line(event))
