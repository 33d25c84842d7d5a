"""`harnessbook export`."""

from pathlib import Path

import click

from harnessbook.cli.messages import say
from harnessbook.cli.options import PATH, root_argument
from harnessbook.cli.progress import runs_bar


@click.command()
@root_argument
@click.option(
    "--out",
    metavar="DIR",
    required=True,
    type=PATH,
    help="A new or empty folder, or an earlier export's.",
)
def export(root: Path | None, out: Path) -> None:
    """Write the site as a plain MkDocs project.

    Stock `mkdocs build` with the Material theme builds it, and so does `zensical build`. Neither
    needs harnessbook.

    \b
    Example:
      harnessbook export --out ../shop-docs
    """
    from harnessbook.core.wording import count
    from harnessbook.output.export import ExportFiles
    from harnessbook.pipeline import build_site
    from harnessbook.sources.project import open_project

    built = build_site(open_project(root), out, "export", ExportFiles, runs_bar)
    pages = count(len(built.site.pages), "page")
    say(f"Exported {pages} to {out}. Run `mkdocs build` or `zensical build` there.")
