"""Which folder holds the log, or would hold a new one."""

from pathlib import Path

from harnessbook.core.errors import HarnessbookError
from harnessbook.core.files import may_read, read_text
from harnessbook.sources.project import Project, find_root, open_project, repository_root


def locate_log(folder: Path | None, root: Path | None, *, may_start: bool) -> tuple[Project, Path]:
    if folder is None:
        project = open_project(root)
        if not (project.adrs or may_start):
            raise HarnessbookError(
                f"{project.root} has no ADR log; give --dir, "
                "or start one with `harnessbook adr new TITLE`."
            )
        folder = project.adrs or _new_folder(project)
    else:
        folder = folder.resolve()
        if not folder.is_dir() and (folder.exists() or not may_start):
            raise HarnessbookError(f"{folder} is not a folder.")
        project = open_project(root or _root_above(folder))
    if not folder.resolve().is_relative_to(project.root):
        raise HarnessbookError(f"{folder} is outside the project at {project.root}.")
    return project, folder


def _root_above(folder: Path) -> Path:
    start = next(up for up in (folder, *folder.parents) if up.is_dir())
    root = find_root(start)
    return repository_root(start) or root if root == folder else root


def _new_folder(project: Project) -> Path:
    if may_read(pointer := project.root / ".adr-dir", project.root):
        return (project.root / read_text(pointer).strip()).resolve()
    return project.harness / "docs/adrs" if project.harness else project.root / "docs/adr"
