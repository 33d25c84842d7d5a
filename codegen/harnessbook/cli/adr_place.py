"""Which log the `adr` commands work on."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

import click

from harnessbook.cli.messages import say
from harnessbook.cli.options import PATH

if TYPE_CHECKING:
    from harnessbook.decisions.workspace import Workspace
    from harnessbook.sources.project import Project


@dataclass
class Place:
    folder: Path | None = None
    root: Path | None = None

    def locate(self, *, may_start: bool = False) -> tuple[Project, Path]:
        from harnessbook.decisions.location import locate_log

        return locate_log(self.folder, self.root, may_start=may_start)

    @contextmanager
    def editing(self, unchanged: str) -> Iterator[Workspace]:
        """Save the edits, keep the index rows of the edited records true, and say what changed."""
        from harnessbook.decisions.index import update_index
        from harnessbook.decisions.workspace import editing

        project, folder = self.locate()
        with editing(folder, project.root) as workspace:
            yield workspace
            if records := set(workspace.changed) & workspace.log.by_path.keys():
                update_index(workspace, only=records)
        say_changed(workspace.changed)
        if not workspace.changed:
            say(f"Nothing changed: {unchanged}.")


pass_place = click.make_pass_decorator(Place, ensure=True)


def add_place_options(group: click.Group) -> None:
    """They may stand before or after the name of one of the group's commands."""

    def note(context: click.Context, option: click.Parameter, value: Path | None) -> None:
        if value and option.name:
            setattr(context.ensure_object(Place), option.name, value)

    helps = {
        ("--dir", "folder"): "The log's folder.  [default: the project's log]",
        ("--root", "root"): "The project.  "
        "[default: the one that holds the log or the working directory]",
    }
    for command in (group, *group.commands.values()):
        command.params += (
            click.Option(
                names,
                metavar=names[0][2:].upper(),
                type=PATH,
                help=text,
                hidden=command is not group,
                callback=note,
                expose_value=False,
            )
            for names, text in helps.items()
        )


def say_changed(paths: list[str]) -> None:
    for path in paths:
        say(f"Updated {path}")
