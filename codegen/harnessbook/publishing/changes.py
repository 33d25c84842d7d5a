"""Decides what a request does to the records on the branch. It loses none that was not named."""

from dataclasses import dataclass, field

from harnessbook.core.errors import HarnessbookError
from harnessbook.core.wording import did_you_mean
from harnessbook.links.paths import SitePaths
from harnessbook.publishing.branch import RECORDS, Branch, removal_mark
from harnessbook.publishing.identity import OwnRecords, is_older, why_different
from harnessbook.publishing.records import StoredRun
from harnessbook.publishing.request import Request


@dataclass
class Changes:
    """`records`, by path, and `removal_marks` are all that the branch will hold of each.

    `removed` gives the id that was in each path. The other lists of `str` are ids.
    """

    records: dict[str, StoredRun]
    removal_marks: set[str]
    added: list[StoredRun] = field(default_factory=list)
    replaced: list[StoredRun] = field(default_factory=list)
    former_verdicts: dict[str, str] = field(default_factory=dict)  # Of the replaced, by id.
    removed: dict[str, str] = field(default_factory=dict)
    unchanged: list[str] = field(default_factory=list)
    kept_down: list[str] = field(default_factory=list)
    outdated: list[str] = field(default_factory=list)

    @property
    def sent(self) -> list[StoredRun]:
        return [*self.added, *self.replaced]


def decide_changes(branch: Branch, request: Request, own: OwnRecords) -> Changes:
    changes = Changes(dict(branch.runs), branch.removed)
    paths = {run.run_id: path for path, run in branch.runs.items()}
    for name in request.removals:
        _remove(name, paths.get(name, name), branch, changes)
    for path, cause in branch.faults.items():
        if path not in changes.removed:
            raise HarnessbookError(
                f"{branch.label}:{path} {cause}; "
                f"mend it there, or take it down with `--remove {path}`."
            )

    taken = {path.casefold() for path in branch.tree.keys() - changes.removed.keys()}
    for run in request.runs:
        is_named, mark = run.run_id in request.named, removal_mark(run.run_id)
        published = changes.records.get(paths.get(run.run_id, ""))
        if published is None and mark in changes.removal_marks and not is_named:
            changes.kept_down.append(run.run_id)
        elif published is None:
            changes.removal_marks.discard(mark)
            changes.records[_free_path(run.run_id, taken)] = run
            changes.added.append(run)
        elif published.digest == run.digest:
            changes.unchanged.append(run.run_id)
        elif _may_replace(published, run, branch.label, own, is_named):
            changes.records[paths[run.run_id]] = run
            changes.replaced.append(run)
            changes.former_verdicts[run.run_id] = published.value["verdict"]
        else:
            changes.outdated.append(run.run_id)
    return changes


def _remove(name: str, path: str, branch: Branch, changes: Changes) -> None:
    if run := branch.runs.get(path):
        changes.records.pop(path, None)
        changes.removed[path] = run.run_id
        changes.removal_marks.add(removal_mark(run.run_id))
    elif path in branch.faults:
        changes.removed[path] = path
    elif removal_mark(name) not in changes.removal_marks:
        ids = (run.run_id for run in branch.runs.values())
        advice = did_you_mean(name, ids) or "give the id that its page shows."
        raise HarnessbookError(f"{branch.label} has no run `{name}` to remove; {advice}")


def _may_replace(
    published: StoredRun, run: StoredRun, label: str, own: OwnRecords, is_named: bool
) -> bool:
    """`--all` passes over a copy that may be the earlier one. Any other doubt stops the command."""
    theirs, ours = published.value, run.value
    if reason := why_different(theirs, ours, published_here=published in own):
        raise HarnessbookError(
            f"{label} holds a different run called `{run.run_id}` ({reason}); "
            "rename your run's folder, or first take that one down with --remove."
        )
    if not is_older(ours, theirs):
        return is_named or is_older(theirs, ours) or published in own
    if is_named:
        raise HarnessbookError(
            f"{label} holds a later state of `{run.run_id}`, from {theirs['time']}; "
            "to go back to yours, first take that one down with --remove."
        )
    return False


def _free_path(run_id: str, taken: set[str]) -> str:
    names = SitePaths()  # Each claim of one name gives another path.
    while (path := names.claim(RECORDS, run_id, ".json")).casefold() in taken:
        pass
    taken.add(path.casefold())
    return path
