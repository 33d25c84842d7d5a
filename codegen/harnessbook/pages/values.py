"""Shows any document value readably, whatever its shape, and leaves nothing out."""

import re
from collections.abc import Container
from functools import lru_cache
from html import escape

from markupsafe import Markup

from harnessbook.core.documents import Json
from harnessbook.pages.badges import TONES, badge
from harnessbook.pages.prose import prose_html
from harnessbook.pages.writer import Writer

# Fields whose text is a name, path or command: formatting would eat its punctuation.
_CODE_FIELD = re.compile(
    r"(?:.*_)?(?:ids?|paths?|files?|commands?|cmd|cwd|refs?|branch|bundle|root|hash|version|sha)"
    r"|depends_on|files_changed|tools_used|topological_order|parallel_groups|cycles|recommended_next"
)
_STATUS_FIELD = re.compile(
    r"(?:.*_)?(?:status|severity|recommendation|class|decision|level|confidence|check|gate|verify)"
    r"|likelihood|impact|recommended_action"
)
_NOTHING = Markup()
_MOST_ENTRIES = 2_000
_NONE = '<span class="hb-muted">None</span>'


def show(value: Json, writer: Writer, key: str = "") -> Markup:
    """`key`, the field that holds the value, decides whether text is prose, code or a status."""
    return Markup(_show(value, writer, key))


def fields(value: Json, writer: Writer, *, skip: Container[str] = ()) -> Markup:
    """A mapping's fields, but for those that the page shows in some other way."""
    if not isinstance(value, dict):
        return show(value, writer)
    rest = {key: entry for key, entry in value.items() if key not in skip}
    return show(rest, writer) if rest else _NOTHING


@lru_cache(maxsize=4096)
def label(key: str) -> Markup:
    words = _plain_label(key)
    return Markup("<code>{}</code>" if words == key else "{}").format(words)


@lru_cache(maxsize=4096)
def _term(key: str) -> str:
    return f"<dt>{label(key)}</dt>"


@lru_cache(maxsize=4096)
def _plain_label(key: str) -> str:
    if not re.fullmatch(r"[a-z][a-z0-9]*(?:_[a-z0-9]+)*", key):
        return key
    words = re.sub(r"\b(adr|dag|wbs|url|id)(?=s?\b)", lambda m: m[1].upper(), key.replace("_", " "))
    return words[0].upper() + words[1:]


@lru_cache(maxsize=4096)
def _style(key: str) -> str:
    if _CODE_FIELD.fullmatch(key):
        return "code"
    return "status" if _STATUS_FIELD.fullmatch(key) else "prose"


def _show(value: Json, writer: Writer, key: str) -> str:
    if isinstance(value, str):
        style = _style(key)
        if style == "status" and value in TONES:
            return badge(value)
        if not value.strip():
            return '<span class="hb-muted">Empty</span>'
        return writer.code(value) if style == "code" else prose_html(value, writer)
    if isinstance(value, bool):
        return "Yes" if value else "No"
    if isinstance(value, dict):
        rows = [f"{_term(k)}<dd>{_show(entry, writer, k)}</dd>" for k, entry in value.items()]
        return f'<dl class="hb-fields">{"".join(rows)}</dl>' if value else _NONE
    if isinstance(value, list):
        more = len(value) - _MOST_ENTRIES
        note = f'<p class="hb-muted">{more:,} more are in the file.</p>' if more > 0 else ""
        return _list(value[:_MOST_ENTRIES], writer, key) + note if value else _NONE
    return _NONE if value is None else escape(str(value))


def _list(entries: list[Json], writer: Writer, key: str) -> str:
    if columns := _columns(entries):
        head = "".join(f"<th>{label(column)}</th>" for column in columns)
        titles = {column: escape(_plain_label(column)) for column in columns}
        body = "".join(
            "<tr>"
            + "".join(
                f'<td data-label="{title}">{_show(entry[c], writer, c) if c in entry else ""}</td>'
                for c, title in titles.items()
            )
            + "</tr>"
            for entry in entries
        )
        return (
            f'<table class="hb-table"><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>'
        )
    shown = [_show(entry, writer, key) for entry in entries]
    if any(isinstance(entry, dict) for entry in entries):
        style = "hb-entries"
    elif len(shown) == 1:
        return str(shown[0])
    else:
        style = "hb-inline" if _style(key) == "code" and isinstance(entries[0], str) else "hb-list"
    return f'<ul class="{style}"><li>{"</li><li>".join(shown)}</li></ul>'


def _is_nested(value: Json) -> bool:
    return any(
        isinstance(entry, dict | list) for entry in (value if isinstance(value, list) else [value])
    )


def _columns(entries: list[Json]) -> list[str]:
    """The keys of a list of small, flat mappings, which reads best as a table."""
    columns: dict[str, None] = {}
    for entry in entries:
        if not isinstance(entry, dict) or any(map(_is_nested, entry.values())):
            return []
        columns.update(dict.fromkeys(entry))
    return list(columns) if len(columns) <= 5 else []
