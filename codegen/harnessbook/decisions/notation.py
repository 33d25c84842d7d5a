"""Writes a value or a link into a record, in the notation that the record already uses."""

import json
import re

from harnessbook.core.documents import parse_yaml
from harnessbook.core.errors import UnreadableError
from harnessbook.decisions.source import Source
from harnessbook.sources.adr_fields import Field, Notation, field_name, title_heading
from harnessbook.sources.adr_records import date_field
from harnessbook.sources.adr_status import status_field

_LIST_ITEM = re.compile(r" {0,3}[-*+][ \t]++")
_LABEL_WORDS = re.compile(r"[^\W\d_]++(?:[ -][^\W\d_]++)*+")
_NOTHING = re.compile(r"\W*+(?:none|n/?a|nothing|null|tbd)?\W*+", re.IGNORECASE)
_LINK_SECTIONS = ("links", "more information")


def with_value(source: Source, field: Field, value: str) -> Source:
    line = source.line(field.line)
    if field.notation == "section" and not field.end:
        return source.with_block(field.line, [value])
    if field.notation == "front matter":
        is_bare = re.fullmatch(r"[1-9][0-9]*|[0-9]{4}-[0-9]{2}-[0-9]{2}", value)
        quote = line[field.start : field.start + 1]
        if source.markdown.has_toml and (quote in ("'", '"') or not is_bare):
            quote = '"'  # What YAML reads in these quotes, TOML reads alike.
        value = _yaml_scalar(value, quote)
        last = field.line
        while last + 1 < source.front_matter_end and source.line(last + 1).startswith((" ", "- ")):
            last += 1
        source = source.spliced(field.line, last, [])
    elif field.notation in ("row", "column"):
        value = value.replace("|", r"\|")
    if field.start == field.end:
        before = "" if line[: field.start].endswith(" ") else " "
        value = before + value + (" " if line[field.end :].startswith(("#", "<", "|")) else "")
    return source.with_span(field.line, field.start, field.end, value)


def with_field(source: Source, label: str, value: str, usual: Notation) -> Source:
    """Add a field beside the record's others, or else in the log's `usual` notation."""
    model = status_field(source.fields) or date_field(source.fields)
    if model and model.notation != "front matter" and usual != "section":
        return _beside(source, model, label, value)
    if end := source.front_matter_end if usual != "section" else 0:
        toml = source.markdown.has_toml
        entry = " = " + _yaml_scalar(value, '"') if toml else f": {_yaml_scalar(value)}"
        return source.with_lines(end - 1, [label.lower() + entry])
    if usual == "front matter":
        return source.with_lines(0, ["---", f"{label.lower()}: {_yaml_scalar(value)}", "---"])
    title = title_heading(source.markdown)
    top = source.heading_end(title) if title else source.front_matter_end
    if usual == "section" and label == "Status":
        return source.with_block(source.section_end(top), ["## Status", "", value])
    return source.with_block(top, [f"{label}: {value}"])


def with_link(source: Source, label: str, link: str) -> Source:
    """State a relation such as `Amended by`, where this kind of record keeps them."""
    for field in source.fields:
        if field.name == label.lower() and field.notation != "front matter":
            kept = "" if _NOTHING.fullmatch(field.value) else f"{field.value}, "
            if field.value or field.notation != "line" or not _opens_a_list(source, field):
                return with_value(source, field, kept.replace(r"\|", "|") + link)
    model = status_field(source.fields) or date_field(source.fields)
    if model and model.notation == "section":
        return source.with_block(source.section_end(model.line), [f"{label} {link}"])
    for heading in source.markdown.headings:
        if field_name(heading.text) in _LINK_SECTIONS:
            return _appended(source, source.section_end(heading.line), f"{label} {link}")
    if model and model.notation != "front matter":
        return _beside(source, model, label, link)
    return source.with_block_at_end(["## More Information", "", f"{label} {link}"])


def _opens_a_list(source: Source, field: Field) -> bool:
    return source.line(field.line + 1).startswith(" ")


def _appended(source: Source, last: int, text: str) -> Source:
    bullet = _LIST_ITEM.match(source.line(last))
    return (
        source.with_lines(last, [bullet[0] + text]) if bullet else source.with_block(last, [text])
    )


def _beside(source: Source, model: Field, label: str, value: str) -> Source:
    """A line like `model`'s, with another label and value."""
    line = source.line(model.line)
    last = source.block_end(model.line)
    alone = sum(field.line == model.line for field in source.fields) == 1
    words = _LABEL_WORDS.search(line, 0, model.start)
    if model.notation not in ("line", "row") or not (alone and words) or line.startswith("#"):
        return source.with_block(last, [f"{label}: {value}"])
    label = label.lower() if words[0].islower() else label
    opening = line[: words.start()] + label + line[words.end() : model.start]
    closing = re.sub(r" ?<!--.*", "", line[model.end :])
    if model.notation == "row":
        return source.with_lines(last, [opening + value.replace("|", r"\|") + closing])
    if ":" not in opening:
        opening = opening.replace(label, f"{label}:")
    if _LIST_ITEM.match(line):
        return source.with_lines(last, [(opening + value + closing).rstrip()])
    if any(model.line + 1 == field.line for field in source.fields):
        return source.with_lines(model.line, [opening + value + closing])
    return source.with_block(last, [(opening + value + closing).rstrip()])


def _yaml_scalar(value: str, quote: str = "") -> str:
    if quote == "'":
        return "'{}'".format(value.replace("'", "''"))
    try:
        plain = quote != '"' and str(parse_yaml(f"key: {value}").value["key"]) == value
    except UnreadableError:
        plain = False
    return value if plain else json.dumps(value, ensure_ascii=False)
