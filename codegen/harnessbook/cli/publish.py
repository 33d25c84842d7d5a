"""`harnessbook publish`."""

import sys
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import click

from harnessbook.cli.messages import emit_lines, say
from harnessbook.cli.options import complete_runs, root_option
from harnessbook.cli.progress import runs_bar
from harnessbook.core.errors import HarnessbookError

if TYPE_CHECKING:
    from harnessbook.publishing.preview import Proposal


class _Publish(click.Command):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        """`--remove A B` looks as if it removes both, and would publish B."""
        words = [word for arg in args for word in (arg.split("=", 1) if arg[:2] == "--" else [arg])]
        for flag, following in zip(words, words[2:], strict=False):
            if flag == "--remove" and not following.startswith("-") and not ctx.resilient_parsing:
                raise HarnessbookError(
                    f"`{following}` would be published, not removed; give --remove before each "
                    "run to take down, and name any run to publish first."
                )
        return super().parse_args(ctx, args)


@click.command(cls=_Publish)
@click.argument("runs", metavar="[RUN]...", nargs=-1, shell_complete=complete_runs)
@click.option("--all", "every", is_flag=True, help="Every local run, but those taken down.")
@click.option(
    "--remove",
    "removals",
    metavar="RUN",
    multiple=True,
    shell_complete=complete_runs,
    help="Take down the run with this id or folder. May be repeated.",
)
@click.option(
    "--remote", metavar="NAME", help="The git remote.  [default: the config's, else origin]"
)
@click.option(
    "--branch",
    metavar="NAME",
    help="The branch that holds the site.  [default: the config's, else harnessbook-site]",
)
@click.option("--dry-run", is_flag=True, help="Show what would be published, and stop.")
@click.option("--yes", is_flag=True, help="Do not ask. Needed where there is no terminal.")
@root_option
def publish(
    runs: tuple[str, ...],
    every: bool,
    removals: tuple[str, ...],
    remote: str | None,
    branch: str | None,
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
            emit_lines(*proposal.preview())
            return False
        say(*proposal.preview(), "")
        if proposal.files and not yes:
            _ask()
        return True

    project = open_project(root)
    remote = project.publish_remote if remote is None else remote
    branch = project.publish_branch if branch is None else branch
    publisher = Publisher(project, remote, branch, partial(runs_bar, label="Making pages"))
    request = make_request(project, runs, every, removals, runs_bar)
    published = publisher.publish(request, agrees, say)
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
