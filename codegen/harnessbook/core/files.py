"""Finds and reads a project's files, and never one that is private or lies outside it."""

import os
import sys
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path

from harnessbook.core.errors import UnreadableError

MAX_TEXT_BYTES = 8 * 2**20
OUTPUT_MARKER = ".harnessbook"
DISK_FAULT = "cannot be read ("


def may_read(path: Path, root: Path) -> bool:
    """Whether `path`, with links followed, is a file of the project that is not private."""
    target = Path(os.path.realpath(path))
    name = target.name.lower()
    private = name == "identity.json" or (
        name.startswith(".env") and not name.endswith((".template", ".example", ".sample"))
    )
    inside = target.is_relative_to(root) and ".git" not in target.relative_to(root).parts
    return inside and not private and os.path.isfile(target)


def list_files(
    folder: Path, root: Path, enter: Callable[[str], bool] = lambda _: True
) -> list[str]:
    """The files under `folder`, as sorted relative paths with forward slashes.

    Leaves out hidden entries, our own output, links to folders, links that `may_read` refuses,
    and each sub-folder whose relative path `enter` refuses.
    """
    inside = Path(os.path.realpath(folder)).is_relative_to(root)
    return walk_files(folder, root, enter) if inside else []


def walk_files(folder: Path, root: Path, enter: Callable[[str], bool]) -> list[str]:
    """As `list_files`, for a folder that is known to lie inside the project."""
    found: list[str] = []
    pending = [""]
    while pending:
        prefix = pending.pop()
        with os.scandir(f"{folder}/{prefix}") as scan:
            entries = {entry.name: entry for entry in scan}
        if prefix and OUTPUT_MARKER in entries:
            continue
        for name, entry in entries.items():
            if name[0] == "." or name in ("node_modules", "__pycache__"):
                continue
            if entry.is_file(follow_symlinks=False):
                found.append(prefix + name)
            elif entry.is_dir(follow_symlinks=False):
                if enter(prefix + name):
                    pending.append(f"{prefix}{name}/")
            elif entry.is_symlink() and may_read(Path(entry), root):
                found.append(prefix + name)
    return sorted(found)


def prefetch(paths: Iterable[str]) -> None:
    """Lets the disk fetch these files side by side, where one after another would each wait."""
    if sys.platform == "linux":
        with suppress(OSError):  # Reading will say what is wrong.
            for path in paths:
                descriptor = os.open(path, os.O_RDONLY)
                try:
                    os.posix_fadvise(descriptor, 0, MAX_TEXT_BYTES, os.POSIX_FADV_WILLNEED)
                finally:
                    os.close(descriptor)


def read_bytes(path: Path | str, limit: int = MAX_TEXT_BYTES) -> bytes:
    try:
        with open(path, "rb", buffering=0) as file:
            if os.fstat(file.fileno()).st_size > limit:
                raise UnreadableError(f"is larger than the limit of {limit // 2**20} MB")
            return file.read()
    except OSError as error:
        raise UnreadableError(f"{DISK_FAULT}{error.strerror})") from error


def decode(data: bytes) -> str:
    """UTF-8 text without its byte order mark, and with LF line ends."""
    try:
        text = data.decode().removeprefix("\ufeff")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise UnreadableError("is not UTF-8 text; save it as UTF-8", line) from error
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text


def read_text(path: Path | str) -> str:
    return decode(read_bytes(path))
