"""Options that several commands share, and what a shell may complete."""

import re
from collections.abc import Callable
from contextlib import suppress
from functools import wraps
from pathlib import Path
from typing import Any

import click

from harnessbook.core.errors import HarnessbookError

_Command = Callable[..., None]

PATH = click.Path(path_type=Path)

root_option = click.option(
    "--root",
    metavar="ROOT",
    type=PATH,
    help="The project.  [default: the one that holds the working directory]",
)


def root_argument(command: _Command) -> _Command:
    """`[ROOT]`, which may also be given as `--root`, as it is to the other commands."""

    @click.argument("root", required=False, type=PATH)
    @click.option("--root", "root_flag", type=PATH, hidden=True)
    @wraps(command)
    def with_root(root: Path | None, root_flag: Path | None, **options: Any) -> None:
        if root and root_flag:
            raise click.UsageError("Give the project once: as ROOT or with --root.")
        command(root=root or root_flag, **options)

    return with_root


def complete_runs(context: click.Context, _parameter: click.Parameter, start: str) -> list[str]:
    from harnessbook.sources.project import open_project
    from harnessbook.sources.runs import run_folders

    names = ["latest"]
    with suppress(HarnessbookError, OSError):
        project = open_project(context.params.get("root"))
        names += (folder.name for folder in (run_folders(project.runs) if project.runs else ()))
    # Bash would put a name on the command line unquoted.
    return [name for name in names if name.startswith(start) and re.fullmatch(r"[\w.-]+", name)]
