"""A run's page as one file that needs nothing else."""

import base64
import hashlib
from dataclasses import replace
from pathlib import Path

from markupsafe import Markup

from harnessbook.links.catalog import Catalog
from harnessbook.links.documents import Linked
from harnessbook.pages.runs.page import run_page
from harnessbook.pages.templating import STATIC, macros
from harnessbook.pages.writer import Writer
from harnessbook.review.record import RunRecord
from harnessbook.sources.content import Content
from harnessbook.sources.project import Project

_STYLES = (Path(__file__).with_name("report.css"), *sorted(STATIC.glob("*.css")))
_SCRIPTS = (STATIC / "folds.js", STATIC / "graph.js")
_DARK_MODE = """\
if (matchMedia("(prefers-color-scheme: dark)").matches) {
  document.body.dataset.mdColorScheme = "slate";
}
"""


def html_report(record: RunRecord, project: Project) -> str:
    # With no other pages to link to, mentions stay text.
    alone = Content(replace(project, repo_url=None), None, None, None, None, None, ())
    linked = Linked(Catalog(alone, [record]))
    page = run_page(record, Writer(linked, linked.catalog.runs[0]))
    styles = "".join(path.read_text("utf-8") for path in _STYLES)
    script = _DARK_MODE + "".join(path.read_text("utf-8") for path in _SCRIPTS)
    digest = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
    return str(macros("layout").report(page, Markup(styles), Markup(script), digest))
