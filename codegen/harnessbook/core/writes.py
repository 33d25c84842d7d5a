"""Writes that leave no half-written file and replace only what we wrote."""

import os
import posixpath
import re
import sys
import threading
from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path, PurePosixPath, PureWindowsPath

from harnessbook.core.errors import HarnessbookError
from harnessbook.core.files import OUTPUT_MARKER
from harnessbook.core.ledger import Ledger

MANY_FILES = 2_000  # Fewer are written no sooner by two threads.
_BATCH = 50
_PARTIAL = ".harnessbook-partial"
_MARKER_HEAD = "# `harnessbook {}` wrote the files listed here, and replaces only those.\n"
_MARKER_COMMAND = re.compile(rb"# `harnessbook ([a-z]+)`")


def write_file(path: Path, data: bytes) -> bool:
    """Replace `path` in one step, unless it already holds `data`. Says whether it wrote."""
    with suppress(OSError):
        if path.stat().st_size == len(data) and path.read_bytes() == data:
            return False
    partial = path.with_name(f".{threading.get_native_id()}{_PARTIAL}")
    try:
        partial.write_bytes(data)
        os.replace(partial, path)
    except OSError as error:
        partial.unlink(missing_ok=True)
        raise HarnessbookError(f"Cannot write {path}: {error.strerror}.") from error
    return True


def remove_partial_files(folder: Path) -> None:
    """Clear what a killed `write_file` left in `folder`."""
    for partial in folder.glob(f".*{_PARTIAL}"):
        partial.unlink(missing_ok=True)


@contextmanager
def taking_turns(folder: Path) -> Iterator[None]:
    """Waits until no other command is writing in `folder`. The lock ends with its process."""
    with ExitStack() as held:
        if sys.platform != "win32" and folder.is_dir():
            import fcntl

            descriptor = os.open(folder, os.O_RDONLY)
            held.callback(os.close, descriptor)
            with suppress(OSError):  # Some network file systems have no locks.
                fcntl.flock(descriptor, fcntl.LOCK_EX)
        yield


def written_by(folder: Path) -> str | None:
    """The command whose output `folder` is."""
    with suppress(OSError), open(folder / OUTPUT_MARKER, "rb") as marker:
        match = _MARKER_COMMAND.match(marker.read(100))
        return match[1].decode() if match else None
    return None


class OutputFolder:
    """A folder that is new, empty or `command`'s own. Its marker lists what was written there."""

    def __init__(self, path: Path, command: str) -> None:
        self.path, self._command = path, command
        self._marker = path / OUTPUT_MARKER
        self._listed()  # Refuses a wrong folder before any work is done for it.

    def _listed(self) -> set[str]:
        path, advice = self.path, "give --out a new or empty folder."
        if path.exists() and not path.is_dir():
            raise HarnessbookError(f"{path} is a file; {advice}")
        names = os.listdir(path) if path.exists() else []
        if OUTPUT_MARKER not in names:
            if any(not name.endswith(_PARTIAL) for name in names):
                raise HarnessbookError(
                    f"{path} holds files that harnessbook did not write; {advice}"
                )
            return set()
        if (owner := written_by(path)) not in (None, self._command):
            raise HarnessbookError(f"{path} holds the output of `harnessbook {owner}`; {advice}")
        listed = self._marker.read_text("utf-8", errors="replace").splitlines()[1:]
        return set(filter(_stays_inside, listed))

    def replace(self, files: Mapping[str, bytes], ledger: Ledger | None = None) -> None:
        """Make `files` all that we have in the folder. Other people's files stay.

        Two threads may read `files` at once.
        """
        self.path.mkdir(parents=True, exist_ok=True)
        with taking_turns(self.path):
            self._replace(files, ledger or Ledger())

    def _replace(self, files: Mapping[str, bytes], ledger: Ledger) -> None:
        ours = self._listed()  # Another command may have written meanwhile.
        every = ours | files.keys()
        deepest = {PurePosixPath(folder) for folder in set(map(posixpath.dirname, every))}
        folders = sorted({up for folder in deepest for up in (folder, *folder.parents)})
        for name in (*map(str, folders[1:]), *(files.keys() - ours)):
            path = self.path / name
            if path.is_symlink() or path.is_file():
                raise HarnessbookError(f"{path} was not written by harnessbook; move it away.")

        # Claim the files first, so that the run after a kill knows them as ours.
        self._claim(every)
        for folder in folders:
            (self.path / folder).mkdir(exist_ok=True)
            remove_partial_files(self.path / folder)
        # Delete first: where letter case is ignored, a stale name may be a new file's name too.
        for name in every - files.keys():
            (self.path / name).unlink(missing_ok=True)
        self._write(files, ledger)
        for folder in reversed(folders[1:]):
            with suppress(OSError):  # Only an empty folder goes.
                (self.path / folder).rmdir()
        self._claim(set(files))

    def _write(self, files: Mapping[str, bytes], ledger: Ledger) -> None:
        def write(names: Iterable[str]) -> None:
            for name in names:
                write_file(self.path / name, files[name])
                ledger.note(name, self._mark(name))

        names = [name for name in files if not ledger.holds(name, self._mark(name))]
        if len(names) < MANY_FILES:
            write(names)
            return
        from concurrent.futures import ThreadPoolExecutor

        batches = (names[start : start + _BATCH] for start in range(0, len(names), _BATCH))
        # One makes a page while the other waits for the system; a third would wait for the GIL.
        with ThreadPoolExecutor(2) as threads:
            list(threads.map(write, batches))

    def _mark(self, name: str) -> tuple[int, ...] | None:
        try:
            stat = os.stat(f"{self.path}/{name}")
        except OSError:
            return None
        return stat.st_size, stat.st_ino, stat.st_mtime_ns, stat.st_ctime_ns

    def _claim(self, names: set[str]) -> None:
        listing = "".join(f"{name}\n" for name in sorted(names))
        write_file(self._marker, (_MARKER_HEAD.format(self._command) + listing).encode())


def _stays_inside(name: str) -> bool:
    path = PureWindowsPath(name)  # It knows both kinds of separator, and drives.
    return bool(path.parts) and not path.anchor and ".." not in path.parts and name.isprintable()
