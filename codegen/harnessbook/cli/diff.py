"""`harnessbook diff`."""

from pathlib import Path

import click

from harnessbook.cli.messages import emit, say
from harnessbook.cli.options import PATH
from harnessbook.cli.progress import runs_bar


@click.command()
@click.argument("old")
@click.argument("new", required=False)
@click.option(
    "--runs",
    metavar="DIR",
    type=PATH,
    help="The stored runs to try on the new schemas.  [default: the project's]",
)
@click.option(
    "--format",
    "form",
    type=click.Choice(["text", "markdown", "json"]),
    default="text",
    show_default=True,
    help="Text for the terminal, Markdown for a pull request, JSON for tools.",
)
@click.option(
    "--root",
    metavar="ROOT",
    type=PATH,
    help="The project.  [default: the one that holds NEW, or else the working directory]",
)
def diff(old: str, new: str | None, runs: Path | None, form: str, root: Path | None) -> None:
    """Say what the schema changes from OLD to NEW break.

    Each side is a folder if one has that name, and otherwise a git revision. NEW defaults to the
    project's schemas as they are now. Exits 1 if a change is breaking or cannot be decided.

    \b
    Example:
      harnessbook diff main --format markdown
    """
    from harnessbook.contracts.diff.formats import FORMATS
    from harnessbook.contracts.diff.report import diff_schemas
    from harnessbook.contracts.diff.sides import fork_point

    result = diff_schemas(old, new, runs, root, runs_bar)
    if not any(entry.old for entry in result.schemas):
        say(f"The schema folder is absent or empty at {old}, so every schema counts as added.")
    emit(FORMATS[form](result))
    if result.fails:
        if new is None and (base := fork_point(old, root)):
            say(
                f"{old} has schema changes that this checkout lacks, and they show here as undone. "
                f"For your own changes alone, run `harnessbook diff {base}`."
            )
        raise SystemExit(1)
