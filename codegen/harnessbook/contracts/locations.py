"""Which schema folder a path on the command line means, and where its models may go."""

import os
from dataclasses import dataclass
from pathlib import Path

from harnessbook.core.errors import HarnessbookError
from harnessbook.sources.config import config_file
from harnessbook.sources.project import HARNESS_FOLDER, Project, find_root, open_project


@dataclass(frozen=True)
class SchemaLocation:
    """`root` bounds what is read. `project` is the one named, or else the working directory's."""

    folder: Path
    root: Path
    project: Project

    def refuse_output(self, out: Path) -> None:
        target = Path(os.path.realpath(out))
        self.project.refuse_output_in_sources(out)
        inside = target.is_relative_to(self.folder.resolve()) and self.folder != self.project.root
        if inside or self.folder.is_relative_to(target):
            raise HarnessbookError(f"{out} overlaps the schemas; give --out a folder of its own.")
        # The output may lie in another project than the schemas do.
        around = find_root(target.parent)
        if around != self.project.root and around.is_dir():
            open_project(around).refuse_output_in_sources(out)


def locate_schemas(given: Path | None, root: Path | None = None) -> SchemaLocation:
    """`given` is a schema folder or a project's root. By default, the project's own schemas."""
    if given is not None and not given.is_dir():
        raise HarnessbookError(f"{given} is not a folder.")
    if given is not None and not _is_project(given):
        folder, project = given.resolve(), open_project(root)
        inside = folder.is_relative_to(project.root)
        return SchemaLocation(folder, project.root if inside else folder.parent, project)
    project = open_project(given or root)
    if project.schemas is None:
        raise HarnessbookError(
            f"{project.root} has no {HARNESS_FOLDER}/specs or schemas folder; "
            "name the folder that holds the schemas."
        )
    return SchemaLocation(project.schemas, project.root, project)


def _is_project(folder: Path) -> bool:
    if (folder / HARNESS_FOLDER).is_dir() or config_file(folder):
        return True
    return (folder / "schemas").is_dir() and not any(folder.glob("*.schema.*"))
