"""Shows any document value readably, whatever its shape, and leaves nothing out."""

import re
from collections.abc import Iterable
from functools import lru_cache

from markupsafe import Markup

from harnessbook.core.documents import Json
from harnessbook.pages.badges import TONES, badge
from harnessbook.pages.markup import NOTHING, escape, finished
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
_MOST_ENTRIES = 2_000
_MOST_COLUMNS = 5
_NONE = '<span class="hb-muted">None</span>'


def show(value: Json, writer: Writer, key: str = "") -> Markup:
    """`key`, the field that holds the value, decides whether text is prose, code or a status."""
    return finished(_show(value, writer, _style(key)))


def fields(value: Json, writer: Writer, *, skip: Iterable[str] = ()) -> Markup:
    """A mapping's fields, but for those that the page shows in some other way."""
    if not isinstance(value, dict):
        return show(value, writer)
    rest = value.copy()
    for key in skip:
        rest.pop(key, None)
    return finished(_mapping(rest, writer)) if rest else NOTHING


@lru_cache(maxsize=4096)
def label(key: str) -> Markup:
    words = _plain_label(key)
    return Markup("<code>{}</code>" if words == key else "{}").format(words)


@lru_cache(maxsize=4096)
def _term(key: str) -> tuple[str, str]:
    """What stands before the field's value in a list of fields, and the value's style."""
    return f"<dt>{label(key)}</dt><dd>", _style(key)


@lru_cache(maxsize=4096)
def _column(key: str) -> tuple[str, str, str, str]:
    """The key, its heading, what stands before its value in a row, and the value's style."""
    cell = f'<td data-label="{escape(_plain_label(key))}">'
    return key, f"<th>{label(key)}</th>", cell, _style(key)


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


def _show(value: Json, writer: Writer, style: str) -> str:
    if isinstance(value, str):
        if not value or value.isspace():
            return '<span class="hb-muted">Empty</span>'
        if style == "code":
            return writer.code(value)
        return badge(value) if style == "status" and value in TONES else prose_html(value, writer)
    if isinstance(value, bool):
        return "Yes" if value else "No"
    if isinstance(value, dict):
        return _mapping(value, writer) if value else _NONE
    if isinstance(value, list):
        more = len(value) - _MOST_ENTRIES
        note = f'<p class="hb-muted">{more:,} more are in the file.</p>' if more > 0 else ""
        return _list(value[:_MOST_ENTRIES], writer, style) + note if value else _NONE
    return _NONE if value is None else escape(str(value))


def _mapping(value: dict[str, Json], writer: Writer) -> str:
    html = ['<dl class="hb-fields">']
    for key, entry in value.items():
        term, style = _term(key)
        html += (term, _show(entry, writer, style), "</dd>")
    html.append("</dl>")
    return "".join(html)


def _list(entries: list[Json], writer: Writer, style: str) -> str:
    kinds = set(map(type, entries))
    if kinds == {dict} and (keys := _table_keys(entries)):
        return _table(entries, keys, writer)
    shown = [_show(entry, writer, style) for entry in entries]
    if dict in kinds:
        name = "hb-entries"
    elif len(shown) == 1:
        return str(shown[0])
    else:
        name = "hb-inline" if style == "code" and isinstance(entries[0], str) else "hb-list"
    return f'<ul class="{name}"><li>{"</li><li>".join(shown)}</li></ul>'


def _table(entries: list[dict[str, Json]], keys: list[str], writer: Writer) -> str:
    columns = list(map(_column, keys))
    head = "".join([heading for _, heading, _, _ in columns])
    html = [f'<table class="hb-table"><thead><tr>{head}</tr></thead><tbody>']
    for entry in entries:
        html.append("<tr>")
        for key, _, cell, style in columns:
            html += (cell, _show(entry[key], writer, style) if key in entry else "", "</td>")
        html.append("</tr>")
    html.append("</tbody></table>")
    return "".join(html)


def _table_keys(entries: list[dict[str, Json]]) -> list[str]:
    """The keys of a list of small, flat mappings, which reads best as a table."""
    merged: dict[str, Json] = {}
    for entry in entries:
        merged |= entry
        if len(merged) > _MOST_COLUMNS:
            return []
        for value in entry.values():
            if type(value) is dict or (type(value) is list and {dict, list} & {*map(type, value)}):
                return []
    return list(merged)
