"""Tells the same run, later, from a different run that has its id.

The harness keeps no fact of a run fixed: a replan may change the plan's id and the task's words,
and a takeover changes the session. So it also matters which clone published the run.
"""

from collections.abc import Iterable
from contextlib import suppress

from harnessbook.core.git import Git
from harnessbook.core.loose import as_text
from harnessbook.publishing.records import StoredRun
from harnessbook.review.evidence import Evidence
from harnessbook.review.record import RunRecord


class OwnRecords:
    """The hashes of the records that this clone has sent, kept in its git folder."""

    def __init__(self, git: Git) -> None:
        self._path = git.top / git.text("rev-parse", "--git-common-dir") / "harnessbook-published"
        self._hashes: set[bytes] = set()
        with suppress(FileNotFoundError):
            self._hashes = set(self._path.read_bytes().split())

    def __contains__(self, run: StoredRun) -> bool:
        return run.digest.encode() in self._hashes

    def add(self, runs: Iterable[StoredRun]) -> None:
        if new := {run.digest.encode() for run in runs} - self._hashes:
            # Appended, so that two commands at once lose nothing. A line cut short matches nothing.
            with self._path.open("ab") as file:
                file.write(b"".join(b"\n" + line for line in sorted(new)))
            self._hashes |= new


def why_different(published: RunRecord, local: RunRecord, *, published_here: bool) -> str | None:
    """None if they are one run. Else a clause about the published one."""
    theirs, ours = _facts(published), _facts(local)
    stated = [name for name in ours if ours[name] and theirs[name]]
    differing = [name for name in stated if ours[name] != theirs[name]]
    if published_here and (len(differing) < 2 or differing != stated):
        return None
    only_reworded = differing == ["task"] and len(stated) == len(ours)
    if differing and not only_reworded:
        return f"it has another {differing[0]}"
    same_time = local["time"] and local["time"] == published["time"]
    return None if stated or same_time else "nothing in it shows that it is this one"


def is_older(one: RunRecord, other: RunRecord) -> bool:
    return bool(one["time"] and other["time"] and one["time"] < other["time"])


def _facts(record: RunRecord) -> dict[str, str | None]:
    context = Evidence(record["documents"]).content("run-context")
    return {
        "task": record["task"],
        "task id": record["task_id"],
        "plan id": record["plan_id"],
        "session": as_text(context.get("owner_pi_session_id") or context.get("pi_session_id")),
    }
