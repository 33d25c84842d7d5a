"""`harnessbook build`."""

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
    type=PATH,
    help="A new or empty folder, or an earlier build's.  [default: _site in the project]",
)
@click.option("--strict", is_flag=True, help="Exit 1 if the content has errors.")
def build(root: Path | None, out: Path | None, strict: bool) -> None:
    """Build the site for the project at ROOT.

    ROOT defaults to the project that holds the working directory. Faulty content is shown and
    labelled, and health.html lists each fault.

    \b
    Example:
      harnessbook build ../shop --out /tmp/shop-site
    """
    from harnessbook.core.wording import count
    from harnessbook.output.site import SiteFiles
    from harnessbook.pipeline import build_site
    from harnessbook.sources.project import open_project

    project = open_project(root)
    out = out or project.out
    built = build_site(project, out, "build", SiteFiles, runs_bar)
    errors = [finding for finding in built.findings if finding.severity == "error"]
    warnings = sum(finding.severity == "warning" for finding in built.findings)
    if strict:
        for error in errors:
            say(f"{error.place}: {error.message}")
    say(f"Built {count(len(built.site.pages), 'page')}. Open {out / 'index.html'}")
    if errors or warnings:
        found = f"{count(len(errors), 'error')} and {count(warnings, 'warning')}"
        say(f"The project and its runs have {found}; see health.html.")
    if strict and errors:
        raise SystemExit(1)
