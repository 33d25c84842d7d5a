"""Reads the site's branch: its marker, its records, and the names of its other files."""

import hashlib
import json
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import partial

from harnessbook.core.documents import Json
from harnessbook.core.errors import HarnessbookError, UnreadableError
from harnessbook.core.git import Git, TreeEntry
from harnessbook.core.memo import Memo
from harnessbook.publishing.records import MARKER_SCHEMA, StoredRun, read_stored
from harnessbook.review.record import FORMAT
from harnessbook.run_pages.cache import RunCache

MARKER = ".harnessbook-site.json"
RECORDS = "data"


@dataclass(frozen=True)
class Branch:
    """Empty before the first publish. `runs` are by path, and `faults` say why a path is not there.

    `marker` keeps keys that a later release may add.
    """

    label: str
    tree: dict[str, TreeEntry] = field(default_factory=dict)
    marker: dict[str, Json] = field(default_factory=dict)
    runs: dict[str, StoredRun] = field(default_factory=dict)
    faults: dict[str, str] = field(default_factory=dict)

    @property
    def removed(self) -> set[str]:
        return set(self.marker.get("removed", ()))

    @property
    def built_files(self) -> set[str]:
        """The marker's list is not trusted with a record, nor with a path outside the tree."""
        listed = self.marker.get("files", ())
        return {path for path in listed if path in self.tree and not _is_record(path)}

    def next_marker(
        self, name: str, project: str, removed: Iterable[str], files: Iterable[str]
    ) -> bytes:
        ours = {
            "format": FORMAT,
            "name": name,
            "project": project,
            "removed": sorted(removed),
            "files": sorted(files),
        }
        return f"{json.dumps(self.marker | ours, indent=2)}\n".encode()


def removal_mark(run_id: str) -> str:
    """A hash, since the id itself may be why the run was taken down."""
    return hashlib.sha256(run_id.encode()).hexdigest()


def read_branch(git: Git, commit: str | None, label: str, cache_name: str) -> Branch:
    if commit is None:
        return Branch(label)
    tree = git.tree(commit)
    branch = Branch(label, tree, _read_marker(git, tree, label))
    records = {path: entry for path, entry in tree.items() if _is_record(path)}
    branch.faults.update((path, "is not a file") for path in records if not tree[path].is_file)
    files = {path: entry for path, entry in records.items() if entry.is_file}
    with RunCache(cache_name, len(files)).memo("valid records") as valid:
        runs = _read_runs(git, files, branch, valid)
    paths: dict[str, str] = {}
    for path in filter(runs.__contains__, files):
        if (first := paths.setdefault(runs[path].run_id, path)) == path:
            branch.runs[path] = runs[path]
        else:
            branch.faults[path] = f"has the same run id as {first}"
    return branch


def _read_runs(
    git: Git, files: dict[str, TreeEntry], branch: Branch, valid: Memo
) -> dict[str, StoredRun]:
    """The bytes under one git id never change, so they are read and validated only once."""
    runs = {}
    for path, entry in files.items():
        if known := valid.earlier.get(entry.id):
            run_id, digest = known
            runs[path] = StoredRun(run_id, digest, partial(git.run, "cat-file", "blob", entry.id))
    for path, data in git.contents({path: files[path] for path in files if path not in runs}):
        try:
            runs[path] = StoredRun.read(data, f"{branch.label}:{path}")
        except UnreadableError as error:
            branch.faults[path] = error.cause
    valid.now.update((files[path].id, (run.run_id, run.digest)) for path, run in runs.items())
    return runs


def _read_marker(git: Git, tree: dict[str, TreeEntry], label: str) -> dict[str, Json]:
    if MARKER not in tree or not tree[MARKER].is_file:
        raise HarnessbookError(
            f"{label} has no {MARKER}, so harnessbook did not make it; give --branch another name."
        )
    data = git.run("cat-file", "blob", tree[MARKER].id)
    try:
        return dict(read_stored(data, MARKER_SCHEMA, label))
    except UnreadableError as error:
        raise HarnessbookError(
            f"{label}:{MARKER} {error.cause}; restore it from the branch's history."
        ) from error


def _is_record(path: str) -> bool:
    return path.startswith(f"{RECORDS}/") and path.endswith(".json")
