"""`harnessbook publish`."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING

import click

from harnessbook.cli.messages import emit, say
from harnessbook.cli.progress import runs_bar
from harnessbook.core.errors import HarnessbookError

if TYPE_CHECKING:
    from harnessbook.publishing.preview import Proposal


@click.command()
@click.argument("runs", metavar="[RUN]...", nargs=-1)
@click.option("--all", "every", is_flag=True, help="Every local run, but those taken down.")
@click.option(
    "--remove",
    "removals",
    metavar="RUN",
    multiple=True,
    help="Take down the run with this id. May be repeated.",
)
@click.option(
    "--remote", metavar="NAME", default="origin", show_default=True, help="The git remote."
)
@click.option(
    "--branch",
    metavar="NAME",
    default="harnessbook-site",
    show_default=True,
    help="The branch that holds the site.",
)
@click.option("--dry-run", is_flag=True, help="Show what would be published, and stop.")
@click.option("--yes", is_flag=True, help="Do not ask. Needed where there is no terminal.")
@click.option("--root", type=click.Path(path_type=Path), help="The project that holds the runs.")
def publish(
    runs: tuple[str, ...],
    every: bool,
    removals: tuple[str, ...],
    remote: str,
    branch: str,
    dry_run: bool,
    yes: bool,
    root: Path | None,
) -> None:
    """Add runs to the team's site on a git branch. RUN is a folder, an id or `latest`.

    Runs that others published stay, and the docs come from the remote's default branch. With no
    RUN, only the docs are brought up to date. Your work tree, index and branches are not touched.

    \b
    Example:
      harnessbook publish latest
    """
    from harnessbook.publishing.publisher import Publisher
    from harnessbook.publishing.request import make_request
    from harnessbook.sources.project import open_project

    def agrees(proposal: "Proposal") -> bool:
        if dry_run:
            emit(proposal.preview())
            return False
        say(proposal.preview())
        if proposal.files and not yes:
            _ask()
        return True

    project = open_project(root)
    publisher = Publisher(project, remote, branch, runs_bar)
    published = publisher.publish(make_request(project, runs, every, removals), agrees, say)
    if dry_run:
        say("This was a dry run; nothing was published.")
        return
    if published.commit:
        say(f"Published {published.commit[:10]} to {remote}/{branch}.")
    else:
        say(f"{remote}/{branch} is up to date; no commit was made.")
    if removals:
        say("The branch's git history still holds what was removed; change any secret in it.")


def _ask() -> None:
    if not (sys.stdin and sys.stdin.isatty()):
        raise HarnessbookError("There is no terminal to ask at; give --yes to publish this.")
    if not click.confirm("Anyone who can read that branch will see this. Publish?", err=True):
        raise HarnessbookError("You declined, so nothing was published.")
