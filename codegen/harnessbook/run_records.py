"""From a project's run folders to their records."""

from dataclasses import dataclass, replace
from functools import cached_property, partial
from pathlib import Path
from typing import Protocol

from harnessbook.core.errors import HarnessbookError
from harnessbook.core.masking import mask_text
from harnessbook.core.wording import did_you_mean
from harnessbook.core.workers import spread_glances
from harnessbook.review.contracts import Contracts
from harnessbook.review.judge import judge
from harnessbook.review.record import RunRecord
from harnessbook.review.timing import DATED_KINDS, recency, run_time
from harnessbook.sources.project import Project, find_root, open_project
from harnessbook.sources.runs import (
    Listing,
    list_run,
    read_run,
    read_top_files,
    run_fingerprint,
    run_folders,
)
from harnessbook.sources.schemas import read_schemas


class RunJob(Protocol):
    """Gives one run's record. It may be sent to another process."""

    @property
    def run_id(self) -> str:
        """As the record will have it."""

    def fingerprint(self) -> bytes | None:
        """The same only while the run is; None if it may be changing."""

    def record(self, contracts: Contracts) -> RunRecord: ...


@dataclass(frozen=True, eq=False)
class LocalRun:
    folder: Path
    root: Path

    @cached_property
    def run_id(self) -> str:
        return mask_text(self.folder.name)

    def fingerprint(self) -> bytes | None:
        return run_fingerprint(self._listing)

    def record(self, contracts: Contracts) -> RunRecord:
        return judge(read_run(self._listing, self.root, contracts), contracts)

    @cached_property
    def _listing(self) -> Listing:
        """Taken once, so that the fingerprint is of the very files that are read."""
        return list_run(self.folder, self.root)


def local_runs(project: Project) -> list[LocalRun]:
    folders = run_folders(project.runs) if project.runs else []
    return [LocalRun(folder, project.root) for folder in folders]


def judge_run(project: Project, reference: str) -> RunRecord:
    return judge_folder(*locate_run(project, reference))


def judge_folder(project: Project, folder: Path) -> RunRecord:
    schemas = read_schemas(project.schemas, project.root) if project.schemas else None
    return LocalRun(folder, project.root).record(Contracts(schemas))


def locate_run(current: Project, reference: str) -> tuple[Project, Path]:
    """By id, `latest` or folder. A folder may belong to another project, or to none."""
    folder = _find_run(current, reference)
    if current.runs and folder.parent == current.runs:
        return current, folder
    project = open_project(find_root(folder))
    if project.runs and project.runs.is_relative_to(folder):
        raise HarnessbookError(f"{folder} holds runs; name one of them, or `latest`.")
    if project.runs and project.runs in folder.parents[1:]:
        run = folder.relative_to(project.runs).parts[0]
        raise HarnessbookError(f"{folder} is a part of the run `{run}`; name that.")
    return replace(project, root=folder.parent) if project.root == folder else project, folder


def _find_run(project: Project, reference: str) -> Path:
    folders = run_folders(project.runs) if project.runs else []
    if reference == "latest" and folders:
        dates = spread_glances(partial(_recency, root=project.root), folders)
        return max(zip(dates, folders, strict=True))[1]
    for folder in folders:
        if folder.name == reference:
            return folder
    if reference and Path(reference).is_dir():
        return Path(reference).resolve()
    if not folders:
        also = "" if reference == "latest" else f", and `{reference}` is not a folder"
        raise HarnessbookError(f"{project.root} has no runs{also}.")
    names = (folder.name for folder in folders)
    advice = did_you_mean(reference, names) or "give a run's folder, its id or `latest`."
    raise HarnessbookError(f"There is no run `{reference}`; {advice}")


def _recency(folder: Path, root: Path) -> tuple[str, str, str]:
    return recency(folder.name, run_time(read_top_files(folder, root, DATED_KINDS)))
