"""Shorthand for the macros of `common.html`."""

from collections.abc import Iterable, Sequence

from markupsafe import Markup

from harnessbook.core.findings import Finding
from harnessbook.pages.templating import macros
from harnessbook.pages.writer import Writer

common = macros("common")

DASH = Markup('<span class="hb-muted" title="Not stated">—</span>')


def join(parts: Iterable[str], separator: str = "") -> Markup:
    """Text among `parts` is escaped; `Markup` is kept."""
    return Markup(separator).join(filter(None, parts))


def stack(*lines: str) -> Markup:
    return join(Markup("<div>{}</div>").format(line) for line in lines if line)


def fault_banners(findings: Sequence[Finding], path: str, writer: Writer) -> Markup:
    """Why a source file is not shown, or not whole, on its own page."""
    return join(
        common.banner(
            "bad", join([f"Line {f.line}: " if f.line else "", writer.sentence(f.message)])
        )
        for f in findings
        if f.path == path and f.severity == "error"
    )
