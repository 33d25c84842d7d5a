"""`harnessbook serve`."""

from pathlib import Path

import click

from harnessbook.cli.messages import say
from harnessbook.cli.options import root_argument
from harnessbook.cli.progress import runs_bar


@click.command()
@root_argument
@click.option(
    "--port",
    metavar="N",
    type=click.IntRange(0, 65_535),
    default=8000,
    show_default=True,
    help="0 takes any free port.",
)
def serve(root: Path | None, port: int) -> None:
    """Preview the site for the project at ROOT as you edit.

    Open pages reload when their sources change. The site is served from memory, to this computer
    only.

    \b
    Example:
      harnessbook serve --port 8080
    """
    from harnessbook.serving.session import serve_project
    from harnessbook.sources.project import open_project

    try:
        serve_project(open_project(root), port, say, runs_bar)
    except KeyboardInterrupt:
        say("Stopped.")
