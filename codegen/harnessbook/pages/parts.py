"""Shorthand for the macros of `common.html`."""

from collections.abc import Iterable, Sequence

from markupsafe import Markup

from harnessbook.core.findings import Finding
from harnessbook.pages.templating import macros
from harnessbook.pages.writer import Writer, as_html

common = macros("common")

DASH = Markup('<span class="hb-muted" title="Not stated">—</span>')


def join(parts: Iterable[str], separator: str = "") -> Markup:
    """Text among `parts` is escaped; `Markup` is kept. Empty parts are left out."""
    shown = [part if type(part) is Markup else as_html(part) for part in parts if part]
    return Markup(separator.join(shown))


def stack(*lines: str) -> Markup:
    return Markup("".join([f"<div>{as_html(line)}</div>" for line in lines if line]))


def tag(name: str, content: str) -> Markup:
    return Markup(f"<{name}>{as_html(content)}</{name}>")


def fault_banners(findings: Sequence[Finding], path: str, writer: Writer) -> Markup:
    """Why a source file is not shown, or not whole, on its own page."""
    return join(
        common.banner(
            "bad", join([f"Line {f.line}: " if f.line else "", writer.sentence(f.message)])
        )
        for f in findings
        if f.path == path and f.severity == "error"
    )
