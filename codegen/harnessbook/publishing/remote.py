"""Talks to the remote through the user's own repository, so that their logins and proxies apply."""

import re
from contextlib import suppress
from dataclasses import dataclass

from harnessbook.core.errors import HarnessbookError
from harnessbook.core.git import Git, GitError, without_login
from harnessbook.core.wording import listing

# Nothing that the user sees may change: no tag, no tracking branch, no FETCH_HEAD, no submodule.
_FETCH = (
    *("fetch", "--quiet", "--no-tags", "--refmap=", "--no-write-fetch-head", "--no-prune"),
    *("--no-recurse-submodules", "--no-auto-gc"),
)


@dataclass(frozen=True)
class Tips:
    """The remote's two branches at one moment. `site` is None before the first publish."""

    default_branch: str
    docs: str
    site: str | None


class Remote:
    """One branch of one remote. `url` is fit to be shown."""

    def __init__(self, git: Git, name: str, branch: str) -> None:
        known = git.text("remote").splitlines()
        if name not in known:
            advice = (
                f"give --remote {listing(known, last='or')}"
                if known
                else "add one with `git remote add`"
            )
            raise HarnessbookError(f"There is no git remote `{without_login(name)}`; {advice}.")
        self._ref = f"refs/heads/{branch}"
        reserved = branch in ("HEAD", "@") or branch.startswith(("-", "refs/"))
        if reserved or git.ask("check-ref-format", self._ref) is None:
            raise HarnessbookError(f"`{branch}` cannot be a branch's name; give --branch another.")
        self._git, self.name, self.branch = git, name, branch
        push_urls = git.text("remote", "get-url", "--push", "--all", "--", name).splitlines()
        if len(push_urls) > 1:
            raise HarnessbookError(
                f"`{name}` pushes to several URLs; give --remote one that has a single URL."
            )
        # The branch to build on is the one that the push will meet.
        is_split = push_urls[0] != git.text("remote", "get-url", "--", name)
        self._source = push_urls[0] if is_split else name
        self.url = without_login(push_urls[0])

    @property
    def site_branch(self) -> str:
        return f"{self.name}/{self.branch}"

    @property
    def repository_name(self) -> str:
        """The folder that `git clone` would make."""
        path = self.url.rstrip("/\\").removesuffix(".git").rstrip("/\\")
        return re.split(r"[/\\:]", path)[-1].strip(".") or "site"

    def look(self) -> Tips:
        try:
            answer = self._git.text("ls-remote", "--symref", "--", self._source, "HEAD", self._ref)
        except GitError as error:
            raise self._unreachable(error) from error
        lines = [line.split("\t") for line in answer.splitlines()]
        ids = {ref: value for value, ref in lines if not value.startswith("ref: ")}
        head = next((v for v, ref in lines if ref == "HEAD" and v.startswith("ref: ")), "")
        default_branch = head.removeprefix("ref: refs/heads/")
        if not default_branch or "HEAD" not in ids:
            raise HarnessbookError(
                f"`{self.name}` has no default branch to take the docs from; "
                "push one. If you have, make it the default: on a bare repository, with "
                "`git symbolic-ref HEAD refs/heads/main`."
            )
        if default_branch.casefold() == self.branch.casefold():
            raise HarnessbookError(
                f"`{default_branch}` is the default branch of `{self.name}`; "
                "give --branch one that holds only the site."
            )
        return Tips(default_branch, ids["HEAD"], ids.get(self._ref))

    def fetch(self) -> Tips:
        tips = self.look()
        refs = [f"refs/heads/{tips.default_branch}", *([self._ref] if tips.site else [])]
        try:
            self._git.run(*_FETCH, "--", self._source, *refs)
        except GitError as error:
            raise self._unreachable(error) from error
        for commit in filter(None, (tips.docs, tips.site)):
            if self._git.ask("cat-file", "-e", commit) is None:
                raise HarnessbookError(f"`{self.name}` was rewritten during the fetch; try again.")
        if tips.site:
            self._keep(tips.site)
        return tips

    def fetch_files(self, *trees: str) -> None:
        """A partial clone would fetch each file that it lacks on a connection of its own."""
        git = self._git
        if git.ask("config", "--type=bool", f"remote.{self.name}.promisor") != "true":
            return
        listed = git.ask("rev-list", "--objects", "--missing=print", "--ignore-missing", *trees)
        if missing := [line[1:] for line in (listed or "").splitlines() if line.startswith("?")]:
            with suppress(GitError):  # Reading the files will say what is wrong.
                git.run(
                    *(*_FETCH, "--filter=blob:none", "--stdin", "--", self.name),
                    given="\n".join(missing).encode(),
                    config=["fetch.negotiationAlgorithm=noop"],
                )

    def push(self, commit: str) -> None:
        """Never forced, so the remote takes it only on top of the commit that it was built on."""
        options = ("--quiet", "--no-follow-tags", "--recurse-submodules=no")
        self._git.run("push", *options, "--", self.name, f"{commit}:{self._ref}")
        self._keep(commit)

    def _keep(self, commit: str) -> None:
        """With a ref, the next fetch brings only what is new. Without, it is merely slower."""
        self._git.ask("update-ref", f"refs/harnessbook/{self.site_branch}", commit)

    def _unreachable(self, error: GitError) -> HarnessbookError:
        return HarnessbookError(
            f"Cannot fetch from `{self.name}`, so nothing was published: {error.cause}."
        )
