"""What the user asked to publish, with each local run judged once."""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from harnessbook.core.errors import HarnessbookError, UnreadableError
from harnessbook.core.masking import mask_text
from harnessbook.core.workers import Progress, quietly, spread
from harnessbook.publishing.records import StoredRun
from harnessbook.review.contracts import Contracts
from harnessbook.run_records import LocalRun, local_runs, locate_run
from harnessbook.sources.project import Project
from harnessbook.sources.schemas import read_schemas


@dataclass(frozen=True)
class Request:
    """`named` are the ids of the `runs` that were asked for by name, not by `--all` or `latest`."""

    runs: tuple[StoredRun, ...]
    named: frozenset[str]
    removals: tuple[str, ...]


def make_request(
    project: Project,
    references: Sequence[str],
    every: bool,
    removals: Sequence[str],
    progress: Progress = quietly,
) -> Request:
    removed = tuple(dict.fromkeys(map(_id_to_remove, removals)))
    located = {reference: locate_run(project, reference) for reference in references}
    owners = {folder: owner for owner, folder in located.values()}
    named = frozenset(
        mask_text(folder.name) for given, (_, folder) in located.items() if given != "latest"
    )
    if both := {mask_text(folder.name) for folder in owners}.intersection(removed):
        raise HarnessbookError(f"`{min(both)}` is named both to publish and to remove; choose one.")
    if every:
        owners |= {run.folder: project for run in local_runs(project) if run.run_id not in removed}

    contracts: dict[Path, Contracts] = {}
    folders: dict[str, Path] = {}
    tasks = []
    for folder, owner in owners.items():
        run = LocalRun(folder, owner.root)
        if (first := folders.setdefault(run.run_id, folder)) != folder:
            raise HarnessbookError(f"{first} and {folder} have the same id; rename one of them.")
        if owner.root not in contracts:
            schemas = read_schemas(owner.schemas, owner.root) if owner.schemas else None
            contracts[owner.root] = Contracts(schemas)
        tasks.append((run, folder.parent == owner.runs))
    runs = spread(partial(_judged, contracts), tasks, progress)
    return Request(tuple(sorted(runs, key=lambda run: run.run_id)), named, removed)


def _judged(contracts: dict[Path, Contracts], task: tuple[LocalRun, bool]) -> StoredRun:
    run, among_the_runs = task
    record = run.record(contracts[run.root])
    if not (among_the_runs or any(doc["kind"] for doc in record["documents"])):
        raise HarnessbookError(f"{run.folder} holds none of a run's files, so it is not a run.")
    return _readable(StoredRun.of(record))


def _id_to_remove(reference: str) -> str:
    is_folder = os.path.dirname(reference) and os.path.isdir(reference)
    return mask_text(Path(reference).resolve().name if is_folder else reference)


def _readable(run: StoredRun) -> StoredRun:
    """A record that cannot be read back would stop everyone's next publish."""
    try:
        return StoredRun.read(run.load(), run.run_id)
    except UnreadableError as error:
        raise HarnessbookError(error.describe(f"The record of `{run.run_id}`")) from error
