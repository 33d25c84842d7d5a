"""Runs the git program, and reads stored trees without a checkout."""

import os
import re
import subprocess
import tempfile
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import IO, NamedTuple

from harnessbook.core.errors import HarnessbookError
from harnessbook.core.masking import mask_text
from harnessbook.core.wording import shorten

# These point git at another repository, or change what a path or an id means. A hook's caller
# sets some of them. The rest, such as GIT_SSH_COMMAND, are how the user reaches a remote.
_STRAY_VARIABLES = re.compile(
    r"GIT_(?:DIR|COMMON_DIR|(?:IMPLICIT_)?WORK_TREE|INDEX_FILE|PREFIX|NAMESPACE|CONFIG"
    r"|OBJECT_DIRECTORY|ALTERNATE_OBJECT_DIRECTORIES|QUARANTINE_PATH|GRAFT_FILE|SHALLOW_FILE"
    r"|\w+_PATHSPECS|TRACE\w*|CURL_VERBOSE)"
)
_NO_CAUSE = re.compile(r"hint:|To |From |error: failed to push|warning:|remote:$", re.IGNORECASE)


class GitError(HarnessbookError):
    """git failed. `cause` is its own account, on one line and without any login."""

    def __init__(self, command: str, output: bytes) -> None:
        # After a blank line comes only general advice.
        lines = output.decode(errors="replace").strip().partition("\n\n")[0].splitlines()
        telling = (line for line in map(str.strip, lines) if line and not _NO_CAUSE.match(line))
        words = (re.sub(r"^(?:fatal|error|remote): *", "", line).rstrip(".") for line in telling)
        text = mask_text(without_login("; ".join(words)))
        self.cause = shorten(text, 400) or "git gave no reason"
        super().__init__(f"`git {command}` failed: {self.cause}.")


class TreeEntry(NamedTuple):
    mode: str
    id: str

    @property
    def is_file(self) -> bool:
        return self.mode.startswith("100")

    @property
    def is_link(self) -> bool:
        return self.mode == "120000"


@dataclass(frozen=True)
class Git:
    """The repository whose work tree starts at `top`."""

    top: Path

    def run(
        self, *arguments: str, given: bytes | IO[bytes] = b"", config: Sequence[str] = ()
    ) -> bytes:
        """What git prints. `config` holds `name=value` settings for this command alone."""
        source = subprocess.PIPE if isinstance(given, bytes) else given
        with self._start(arguments, source, subprocess.PIPE, config) as process:
            output, errors = process.communicate(given if isinstance(given, bytes) else None)
        if process.returncode:
            raise GitError(arguments[0], errors)
        return output

    def text(self, *arguments: str) -> str:
        return _decoded(self.run(*arguments)).rstrip("\n")

    def ask(self, *arguments: str) -> str | None:
        """As `text`, where failure is an answer."""
        try:
            return self.text(*arguments)
        except GitError:
            return None

    def tree(self, revision: str, folder: str = "") -> dict[str, TreeEntry]:
        """Each file, link and submodule under `folder`, by its path from the top."""
        listing = self.run("ls-tree", "-r", "-z", revision, "--", folder or ".")
        entries = {}
        for line in filter(None, _decoded(listing).split("\0")):
            details, _, path = line.partition("\t")
            mode, _, object_id = details.split()
            entries[path] = TreeEntry(mode, object_id)
        return entries

    def contents(self, entries: dict[str, TreeEntry]) -> Iterator[tuple[str, bytes]]:
        """Each path with its bytes as they are stored: no filter or line-end rule applies."""
        with tempfile.TemporaryFile() as request:
            request.write("".join(f"{entry.id}\n" for entry in entries.values()).encode())
            request.seek(0)
            arguments = ("cat-file", "--batch", "--buffer")
            with self._start(arguments, request, subprocess.DEVNULL) as process:
                assert process.stdout
                for path in entries:
                    head = process.stdout.readline().split()
                    size = int(head[2]) if len(head) == 3 else 0
                    data = process.stdout.read(size)
                    if len(head) != 3 or process.stdout.read(1) != b"\n":
                        raise HarnessbookError(
                            f"git cannot read {path}; fetch that revision in full."
                        )
                    yield path, data

    def _start(
        self,
        arguments: Sequence[str],
        source: int | IO[bytes],
        errors: int,
        config: Sequence[str] = (),
    ) -> subprocess.Popen[bytes]:
        settings = [word for setting in config for word in ("-c", setting)]
        # Hooks inherit this option, so only the command that takes our paths gets it.
        literal = ["--literal-pathspecs"] if arguments[0] == "ls-tree" else []
        kept = {k: v for k, v in os.environ.items() if not _STRAY_VARIABLES.fullmatch(k)}
        try:
            return subprocess.Popen(
                ["git", "--no-replace-objects", *literal, *settings, *arguments],
                cwd=self.top,
                env=kept | {"LANGUAGE": "en"},
                stdin=source,
                stdout=subprocess.PIPE,
                stderr=errors,
            )
        except FileNotFoundError as error:
            raise HarnessbookError("This needs the git program, which is not on PATH.") from error


def without_login(text: str) -> str:
    """`text` without the user, password and query of any URL in it."""
    return re.sub(r"://(?:\S*@)?([^\s?'\"]*)(?:\?[^\s'\"]*)?", r"://\1", text)


def _decoded(output: bytes) -> str:
    return output.decode(errors="surrogateescape")
