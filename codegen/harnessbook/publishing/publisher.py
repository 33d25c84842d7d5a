"""The stages of a publish, in order: fetch, decide, rebuild, ask, commit, push, and try again."""

import random
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import IO

from harnessbook.core.errors import HarnessbookError
from harnessbook.core.git import Git, GitError
from harnessbook.core.workers import Progress, quietly
from harnessbook.pipeline import make_pages
from harnessbook.publishing.branch import RECORDS, read_branch
from harnessbook.publishing.changes import decide_changes
from harnessbook.publishing.commits import Draft
from harnessbook.publishing.identity import OwnRecords
from harnessbook.publishing.preview import Proposal
from harnessbook.publishing.rebuild import rebuild
from harnessbook.publishing.remote import Remote, Tips
from harnessbook.publishing.request import Request
from harnessbook.sources.project import Project, repository_root

# Each lost race is someone else's success, so this many people can publish at once.
MOST_ATTEMPTS = 12


@dataclass(frozen=True)
class Published:
    """`commit` is None where nothing was pushed."""

    proposal: Proposal
    commit: str | None


class Publisher:
    def __init__(
        self, project: Project, remote: str, branch: str, progress: Progress = quietly
    ) -> None:
        top = repository_root(project.root)
        if top is None:
            raise HarnessbookError(f"{project.root} is not in a git repository, so has no remote.")
        self._git, self._prefix = Git(top), project.prefix
        self._remote = Remote(self._git, remote, branch)
        self._own = OwnRecords(self._git)
        self._cache_name = f"{top} {remote} {branch}"
        self._make_pages = partial(make_pages, cache_name=self._cache_name, progress=progress)

    def publish(
        self, request: Request, agrees: Callable[[Proposal], bool], say: Callable[[str], None]
    ) -> Published:
        """`agrees` is asked once, before anything is stored or sent."""
        for attempt in range(MOST_ATTEMPTS):
            with tempfile.TemporaryFile() as spool:
                proposal, draft = self._propose(request, spool)
                if not (attempt or agrees(proposal)) or not proposal.files:
                    return Published(proposal, None)
                commit = draft.commit(proposal.commit_message())
            # Before the push, so that a kill just after it cannot make our runs look foreign.
            self._own.add(proposal.changes.sent)
            if self._push(commit, proposal.tips):
                return Published(proposal, commit)
            say(f"{self._remote.site_branch} has moved; building on its new state.")
            # Another attempt may send no run but those that the user saw.
            seen = {run.run_id for run in proposal.changes.sent}
            request = replace(request, runs=tuple(r for r in request.runs if r.run_id in seen))
        raise HarnessbookError(
            f"{self._remote.site_branch} moved during each of {MOST_ATTEMPTS} attempts, "
            "so nothing was published; try again."
        )

    def _propose(self, request: Request, spool: IO[bytes]) -> tuple[Proposal, Draft]:
        git, remote = self._git, self._remote
        tips = remote.fetch()
        docs = f"{tips.docs}:{'' if self._prefix == '.' else self._prefix}"
        remote.fetch_files(docs, *([f"{tips.site}:{RECORDS}"] if tips.site else []))
        branch = read_branch(git, tips.site, remote.site_branch, self._cache_name)
        changes = decide_changes(branch, request, self._own)
        draft = Draft(git, tips.site, branch.tree, spool)
        has_docs = rebuild(
            git, remote, tips, self._prefix, branch, changes, draft, self._make_pages
        )
        return Proposal(remote, tips, has_docs, changes, draft.changed), draft

    def _push(self, commit: str, built_on: Tips) -> bool:
        """False if someone else moved the branch first."""
        remote = self._remote
        # git would accept a push to a branch that was deleted or cut back while the user read the
        # preview, and that would restore the history which someone meant to be rid of.
        if remote.look().site != built_on.site:
            return False
        try:
            remote.push(commit)
        except GitError as error:
            # Lets a rival's push land, and keeps those who lost from moving in step.
            time.sleep(random.uniform(0.05, 0.25))
            try:
                now = remote.look().site
            except HarnessbookError:
                raise HarnessbookError(
                    f"The push to {remote.site_branch} failed, and may or may not have arrived; "
                    f"it is safe to publish again: {error.cause}."
                ) from error
            if now == built_on.site:
                raise HarnessbookError(
                    f"The push to {remote.site_branch} was refused, so nothing was published: "
                    f"{error.cause}."
                ) from error
            return now == commit  # The push arrived, and only its answer was lost.
        return True
