"""What the user asked to publish, with each local run judged once."""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from harnessbook.core.errors import HarnessbookError, UnreadableError
from harnessbook.core.masking import mask_text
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
    project: Project, references: Sequence[str], every: bool, removals: Sequence[str]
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
    runs = []
    for folder, owner in owners.items():
        run = LocalRun(folder, owner.root)
        if (first := folders.setdefault(run.run_id, folder)) != folder:
            raise HarnessbookError(f"{first} and {folder} have the same id; rename one of them.")
        if owner.root not in contracts:
            schemas = read_schemas(owner.schemas, owner.root) if owner.schemas else None
            contracts[owner.root] = Contracts(schemas)
        record = run.record(contracts[owner.root])
        if folder.parent != owner.runs and not any(doc["kind"] for doc in record["documents"]):
            raise HarnessbookError(f"{folder} holds none of a run's files, so it is not a run.")
        runs.append(_readable(StoredRun.of(record)))
    return Request(tuple(sorted(runs, key=lambda run: run.run_id)), named, removed)


def _id_to_remove(reference: str) -> str:
    is_folder = os.path.dirname(reference) and os.path.isdir(reference)
    return mask_text(Path(reference).resolve().name if is_folder else reference)


def _readable(run: StoredRun) -> StoredRun:
    """A record that cannot be read back would stop everyone's next publish."""
    try:
        return StoredRun.read(run.data, run.run_id)
    except UnreadableError as error:
        raise HarnessbookError(error.describe(f"The record of `{run.run_id}`")) from error
