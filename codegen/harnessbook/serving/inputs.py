"""Which paths a build depends on, and which folders must be watched to see them change."""

import os
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from harnessbook.core.errors import HarnessbookError
from harnessbook.core.files import OUTPUT_MARKER
from harnessbook.links.documents import Linked
from harnessbook.sources.config import config_file, read_config
from harnessbook.sources.project import ADR_FOLDERS, HARNESS_FOLDER, Project

_USUAL = ("harnessbook.toml", "pyproject.toml", ".adr-dir", HARNESS_FOLDER, "schemas", *ADR_FOLDERS)


class Watch(NamedTuple):
    folder: Path
    recursive: bool


class Inputs:
    """`folders` count with all that is in them. `others` count alone, and need not exist yet."""

    def __init__(self, project: Project, referenced: Iterable[Path] = ()) -> None:
        root = project.root
        parts = (project.harness, project.schemas, project.adrs, project.runs, *project.docs)
        named = {path for path in (*parts, project.models) if path}
        self._folders = {path.resolve() for path in named if path.is_dir()}
        others = {*named, *referenced, *(root / name for name in (*_USUAL, *_configured(root)))}
        others |= {Path(os.path.realpath(path)) for path in others}
        self._others = {
            step for path in others for step in (path, *path.parents) if step.is_relative_to(root)
        }
        self._holders = {path.parent for path in self._others - {root}}

    def include(self, path: Path) -> bool:
        return path in self._others or self._in_a_folder(path)

    def watches(self) -> set[Watch]:
        outermost = (folder for folder in self._folders if not self._in_a_folder(folder))
        watches = {watch for folder in outermost for watch in _covering(folder)}
        return watches | {
            Watch(folder, recursive=False)
            for folder in self._holders - self._folders
            if folder.is_dir() and not self._in_a_folder(folder)
        }

    def _in_a_folder(self, path: Path) -> bool:
        for step in (path, *path.parents):
            if _is_passed_over(step):
                return False
            if step.parent in self._folders:
                return True
        return False


def referenced_files(linked: Linked) -> set[Path]:
    """What the sources name, wherever it is: documents, agents, images and missing files."""
    content, docs = linked.catalog.content, linked.docs.values()
    names = {doc.path for doc in docs} | {agent.path for agent in content.agents}
    names |= {to.path for doc in docs for to in doc.destinations.values() if to.image or to.fault}
    return {
        Path(os.path.normpath(content.project.root / name)) for name in names if name.isprintable()
    }


def _configured(root: Path) -> list[str]:
    """Read apart from the project, which leaves out or refuses a path that is not there yet."""
    with suppress(HarnessbookError, OSError):
        if file := config_file(root):
            config = read_config(file)
            folders = (config.harness, config.schemas, config.adrs, config.runs)
            files = (config.practice_map, config.agents_manifest, config.settings_template)
            names = (*folders, *files, *(config.docs or ()))
            return [os.path.normpath(name.replace("\\", "/")) for name in names if name]
    return []


def _is_passed_over(path: Path) -> bool:
    """What a build does not read, and editors' backups."""
    name = path.name
    return (
        name.startswith(".")
        or name.endswith("~")
        or name in ("node_modules", "__pycache__")
        or os.path.exists(path / OUTPUT_MARKER)
    )


def _covering(folder: Path) -> Iterator[Watch]:
    """One watch, unless that would take in a folder as large as `.git` usually is."""
    whole = not any((folder / name).is_dir() for name in (".git", ".venv", "node_modules"))
    yield Watch(folder, recursive=whole)
    if not whole:
        for child in folder.iterdir():
            if child.is_dir() and not child.is_symlink() and not _is_passed_over(child):
                yield from _covering(child)
