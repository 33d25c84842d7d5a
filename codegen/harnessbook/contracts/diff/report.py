"""The whole diff: two sides, judged, with the project's runs and ADRs."""

from dataclasses import dataclass
from pathlib import Path

from harnessbook.contracts.diff.changes import SchemaChanges, compare_folders
from harnessbook.contracts.diff.impact import (
    AffectedFile,
    affected_files,
    with_citations,
    with_evidence,
)
from harnessbook.contracts.diff.sides import read_side
from harnessbook.core.errors import HarnessbookError
from harnessbook.core.workers import Progress, quietly
from harnessbook.sources.project import Project, find_root, open_project


@dataclass(frozen=True)
class Diff:
    schemas: list[SchemaChanges]
    affected: list[AffectedFile]

    @property
    def fails(self) -> bool:
        return any(entry.status in ("breaking", "unknown") for entry in self.schemas)


def diff_schemas(
    old: str, new: str | None, runs: Path | None, root: Path | None, progress: Progress = quietly
) -> Diff:
    """`runs` replaces the project's own folder of runs."""
    if runs is not None and not runs.is_dir():
        raise HarnessbookError(f"{runs} is not a folder.")
    project = _project(new, root)
    before = read_side(old, root)
    if not before.schemas and not before.unreadable and Path(old).is_dir():
        raise HarnessbookError(f"{old} holds no JSON Schema.")
    schemas = compare_folders(before, read_side(new, root))
    affected = []
    if folder := runs.resolve() if runs else project.runs:
        top = project.root if folder.is_relative_to(project.root) else folder.parent
        affected = affected_files(schemas, folder, top, progress)
    schemas = [with_evidence(entry, affected) for entry in schemas]
    return Diff(with_citations(schemas, project), affected)


def _project(new: str | None, root: Path | None) -> Project:
    """The one that holds the new schemas, if it has runs or ADRs; else the working directory's."""
    if root is None and new and Path(new).is_dir():
        around = open_project(find_root(Path(new)))
        if around.runs or around.adrs:
            return around
    return open_project(root)
