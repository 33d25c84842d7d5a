"""Shorthand for the macros of `common.html`."""

from collections.abc import Iterable, Sequence

from markupsafe import Markup

from harnessbook.core.findings import Finding
from harnessbook.pages.markup import NOTHING, as_html, escape_text, finished
from harnessbook.pages.templating import macros
from harnessbook.pages.writer import Writer

common = macros("common")

DASH = Markup('<span class="hb-muted" title="Not stated">—</span>')


def join(parts: Iterable[str], separator: str = "") -> Markup:
    """Text among `parts` is escaped; `Markup` is kept. Empty parts are left out."""
    shown = []
    for part in parts:
        if part:
            shown.append(part if type(part) is Markup else escape_text(part))
    if not shown:
        return NOTHING
    whole = shown[0] if len(shown) == 1 else separator.join(shown)
    return whole if type(whole) is Markup else finished(whole)


def stack(*lines: str) -> Markup:
    shown = "</div><div>".join(map(as_html, filter(None, lines)))
    return finished(f"<div>{shown}</div>") if shown else NOTHING


def tag(name: str, content: str) -> Markup:
    return finished(f"<{name}>{as_html(content)}</{name}>")


def fault_banners(findings: Sequence[Finding], path: str, writer: Writer) -> Markup:
    """Why a source file is not shown, or not whole, on its own page."""
    return join(
        common.banner(
            "bad", join([f"Line {f.line}: " if f.line else "", writer.sentence(f.message)])
        )
        for f in findings
        if f.path == path and f.severity == "error"
    )
