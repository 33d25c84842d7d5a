"""Makes a commit from bytes, with no index or work tree, so no filter or hook can change them."""

import hashlib
import re
from typing import IO

from harnessbook.core.git import Git, TreeEntry

_FILE_MODE = "100644"
# fast-import wants a branch to build on. This one is dropped before it is ever written.
_SCRATCH = b"refs/harnessbook-scratch"
_ANONYMOUS = ("user.name=harnessbook", "user.email=harnessbook@localhost")


class Draft:
    """The next commit on `parent`. Only what differs from `tree` is kept, in the file `spool`."""

    def __init__(
        self, git: Git, parent: str | None, tree: dict[str, TreeEntry], spool: IO[bytes]
    ) -> None:
        self._git, self._parent, self._tree, self._spool = git, parent, tree, spool
        self._algorithm = git.text("rev-parse", "--show-object-format")
        self.changed = 0
        spool.write(b"commit %b\nmark :1\ncommitter <> 0 +0000\ndata 0\n" % _SCRATCH)
        if parent:
            spool.write(f"from {parent}\n".encode())

    def entry_for(self, data: bytes) -> TreeEntry:
        digest = hashlib.new(self._algorithm, b"blob %d\0" % len(data), usedforsecurity=False)
        digest.update(data)
        return TreeEntry(_FILE_MODE, digest.hexdigest())

    def write(self, path: str, data: bytes) -> TreeEntry:
        if (entry := self.entry_for(data)) != self._tree.get(path):
            head = b"M %b inline %b\ndata %d\n" % (_FILE_MODE.encode(), _quoted(path), len(data))
            self._spool.writelines((head, data, b"\n"))
            self.changed += 1
        return entry

    def delete(self, path: str) -> None:
        self._spool.write(b"D %b\n" % _quoted(path))
        self.changed += 1

    def commit(self, message: str) -> str:
        """The new commit's id. No ref leads to it."""
        git = self._git
        self._spool.write(b"\nget-mark :1\nreset %b\n\ndone\n" % _SCRATCH)
        self._spool.seek(0)
        imported = git.run(
            "fast-import", "--quiet", "--done", given=self._spool, config=["core.ignorecase=false"]
        )
        # commit-tree, unlike fast-import, knows the user's name and can sign.
        options = ["-p", self._parent] if self._parent else []
        if git.ask("config", "--type=bool", "commit.gpgSign") == "true":
            options.append("-S")
        is_known = git.ask("var", "GIT_AUTHOR_IDENT") and git.ask("var", "GIT_COMMITTER_IDENT")
        made = git.run(
            "commit-tree",
            *options,
            f"{imported.decode().strip()}^{{tree}}",
            given=message.encode(),
            config=["i18n.commitEncoding=UTF-8", *(() if is_known else _ANONYMOUS)],
        )
        return made.decode().strip()


def _quoted(path: str) -> bytes:
    raw = path.encode(errors="surrogateescape")
    return b'"%b"' % re.sub(rb'[^ -~]|["\\]', lambda match: b"\\%03o" % match[0][0], raw)
