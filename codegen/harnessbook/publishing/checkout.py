"""The project as the remote's default branch has it, in a folder of our own."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from pathlib import Path

from harnessbook.core.errors import HarnessbookError
from harnessbook.core.git import Git, TreeEntry
from harnessbook.sources.config import config_file, read_config
from harnessbook.sources.content import read_content
from harnessbook.sources.project import Project, open_project


@dataclass(frozen=True)
class Checkout:
    top: Path

    def project(self, prefix: str, default_name: str) -> Project:
        """A project that the branch lacks is an empty one."""
        root = self.top / prefix
        if root.is_symlink() or root.is_file():
            raise HarnessbookError(f"{root} is not a folder, so it cannot be the project.")
        root.mkdir(parents=True, exist_ok=True)
        file = config_file(root)
        name = read_config(file).site_name if file else None
        return replace(open_project(root), name=name or default_name)


def has_docs(project: Project) -> bool:
    try:
        read_content(project).require_something("publish", besides=False)
    except HarnessbookError:
        return False
    return True


@contextmanager
def checked_out(git: Git, commit: str, prefix: str, label: str) -> Iterator[Checkout]:
    """Files outside the folder `prefix` are empty: links only ask whether they exist.

    An error names a file as git does, after `label`, since the user never sees the folder.
    """
    with tempfile.TemporaryDirectory(prefix="harnessbook-") as folder:
        top = Path(folder).resolve() / "checkout"
        (top / ".git").mkdir(parents=True)  # Marks the top, for links that start with a slash.
        try:
            _write_tree(git, commit, "" if prefix == "." else f"{prefix}/", top)
            yield Checkout(top)
        except HarnessbookError as error:
            message = str(error).replace(f"{top}{os.sep}", f"{label}:").replace(str(top), label)
            raise HarnessbookError(message) from error


def _write_tree(git: Git, commit: str, inside: str, top: Path) -> None:
    entries = {path: entry for path, entry in git.tree(commit).items() if _is_plain(path)}
    # Every folder comes before any link, so that nothing is ever written through one.
    for folder in {os.path.dirname(path) for path in entries}:
        (top / folder).mkdir(parents=True, exist_ok=True)
    files: dict[str, TreeEntry] = {}
    links: dict[str, TreeEntry] = {}
    for path, entry in entries.items():
        if entry.is_link:
            links[path] = entry
        elif not entry.is_file:
            (top / path).mkdir(exist_ok=True)  # A submodule.
        elif path.startswith(inside):
            files[path] = entry
        else:
            (top / path).touch()
    for path, data in git.contents(files):
        (top / path).write_bytes(data)
    for path, target in git.contents(links):
        with suppress(OSError, ValueError):  # Not every system, or target, allows a link.
            (top / path).symlink_to(os.fsdecode(target))
    # Only now can a chain of links be followed to its end.
    leaving = [path for path in links if not Path(os.path.realpath(top / path)).is_relative_to(top)]
    for path in leaving:
        (top / path).unlink()


def _is_plain(path: str) -> bool:
    """git would not check out any other path, though a tree can hold one."""
    parts = path.replace("\\", "/").lower().split("/")
    return {"", ".", "..", ".git"}.isdisjoint(parts) and not os.path.splitdrive(path)[0]
