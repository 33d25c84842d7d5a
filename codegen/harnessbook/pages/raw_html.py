"""Cleans the raw HTML that an author put in Markdown, much as GitHub does."""

import re
from collections.abc import Container

import nh3

from harnessbook.core.markdown import THEME_IDS

_KEPT = (
    "a abbr b blockquote br caption cite code dd del details div dl dt em figcaption figure "
    "h1 h2 h3 h4 h5 h6 hr i img input ins kbd li mark ol p pre q s samp section small span "
    "strike strong sub summary sup table tbody td tfoot th thead time tr tt u ul var wbr"
)
_TAGS = set(_KEPT.split())
# The cleaner's time grows with the square of the nesting, which only this number bounds.
MOST_TAGS = 10_000
# GitHub drops or ignores these and keeps what is inside.
_IGNORED_TAGS = {"center", "col", "colgroup", "font", "picture", "source"}
_ATTRIBUTES = {
    "*": {"id", "class", "title", "align", "lang", "dir"},
    "a": {"href", "name"},
    "img": {"src", "alt", "width", "height", "loading"},
    "input": {"checked"},
    "details": {"open"},
    "ol": {"start"},
    **{cell: {"colspan", "rowspan", "style"} for cell in ("td", "th")},
}
# Those that our own rendering makes; the short ones are the highlighter's.
_CLASS = re.compile(
    r"(?:hb-|markdown-alert|task-list|contains-task|footnote)[\w-]*|highlight|mermaid|\w{1,3}"
)


def escape_unknown_tags(html: str) -> str:
    """`<script>` and a placeholder such as `<project>` are shown as typed, not dropped."""
    return re.sub(
        r"<(?=/?([A-Za-z][\w:-]*+))",
        lambda match: (
            "<" if match[1].lower() in _TAGS or match[1].lower() in _IGNORED_TAGS else "&lt;"
        ),
        html,
    )


def clean(html: str, allowed_urls: Container[str]) -> str:
    """Only URLs that we resolved may stay."""

    def keep(_tag: str, attribute: str, value: str) -> str | None:
        if attribute in ("href", "src"):
            return value if value in allowed_urls or value.startswith("#fn") else None
        if attribute == "class":
            return " ".join(filter(_CLASS.fullmatch, value.split())) or None
        return None if attribute in ("id", "name") and value in THEME_IDS else value

    return nh3.clean(
        html,
        tags=_TAGS,
        attributes=_ATTRIBUTES,
        attribute_filter=keep,
        set_tag_attribute_values={"input": {"type": "checkbox"}},
        filter_style_properties={"text-align"},
        url_schemes={"http", "https", "mailto", "data"},
        link_rel=None,
    ).replace("<input ", "<input disabled ")
