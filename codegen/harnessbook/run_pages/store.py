"""Keeps values between builds, in the user's own folder. Whatever goes wrong only costs time."""

import hashlib
import os
import pickle
import re
import shutil
import site
import struct
import sys
import time
from collections.abc import Iterable
from contextlib import suppress
from functools import cache
from typing import Any

import platformdirs

import harnessbook
from harnessbook.core.digests import digest
from harnessbook.sources.schemas import BUILTIN_FOLDER

_UNUSED_SECONDS = 30 * 24 * 3600
_FOLDER_NAME = re.compile(r"runs-[0-9a-f]{32}")
_HEAD = struct.Struct("<32sI")  # The pickle's checksum and length. The attachment follows it.


class Store:
    """A folder for each `name`, with a file for each entry, so that processes need no lock."""

    def __init__(self, name: str) -> None:
        self._folder = _folder_of(name)
        self._top, self._salt = os.path.dirname(self._folder), digest(program_stamp(), name)
        with suppress(OSError):
            os.makedirs(self._top, mode=0o700, exist_ok=True)
            os.makedirs(self._folder, mode=0o700, exist_ok=True)
            os.utime(self._folder)

    def has(self, entry: str) -> bool:
        return os.access(self._path(entry), os.F_OK)

    def get(self, entry: str) -> Any:
        """None unless this very program stored it by this name, and it is whole."""
        with suppress(OSError, struct.error), open(self._path(entry), "rb") as file:
            checksum, length = _HEAD.unpack(file.read(_HEAD.size))
            if length <= os.fstat(file.fileno()).st_size:
                data = file.read(length)
                if checksum == self._checksum(entry, data):
                    return pickle.loads(data)
        return None

    def attachment(self, entry: str) -> bytes:
        """Unchecked: the entry may have been replaced or damaged since it was read."""
        with suppress(OSError, struct.error), open(self._path(entry), "rb", buffering=0) as file:
            data = file.read()
            return data[_HEAD.size + _HEAD.unpack_from(data)[1] :]
        return b""

    def put(self, entry: str, value: object, attachment: bytes = b"") -> bool:
        """Says whether it was stored."""
        data = pickle.dumps(value)
        try:
            with open(self._path(entry), "wb") as file:
                file.write(_HEAD.pack(self._checksum(entry, data), len(data)) + data + attachment)
        except OSError:
            return False
        return True

    def keep_only(self, entries: Iterable[str]) -> None:
        """Also drops the stores that have long been unused."""
        with suppress(OSError):
            for name in set(os.listdir(self._folder)).difference(map(_file_name, entries)):
                os.unlink(os.path.join(self._folder, name))
            for name in filter(_FOLDER_NAME.fullmatch, os.listdir(self._top)):
                other = os.path.join(self._top, name)
                if time.time() - os.stat(other).st_mtime > _UNUSED_SECONDS:
                    shutil.rmtree(other)

    def _path(self, entry: str) -> str:
        return f"{self._folder}/{_file_name(entry)}"

    def _checksum(self, entry: str, data: bytes) -> bytes:
        return hashlib.sha256(self._salt + digest(entry) + data).digest()


def discard_store(name: str) -> None:
    shutil.rmtree(_folder_of(name), ignore_errors=True)


def _folder_of(name: str) -> str:
    top = os.environ.get("HARNESSBOOK_CACHE_DIR") or platformdirs.user_cache_dir("harnessbook")
    return os.path.join(top, f"runs-{_file_name(name)}")


def _file_name(name: str) -> str:
    return digest(name).hex()[:32]


@cache  # A server that outlives an upgrade still runs the old code.
def program_stamp() -> bytes:
    """Changes with Python, any installed package or any file of ours; a version number may not."""
    paths = [*site.getsitepackages(), site.getusersitepackages()]
    for top in (os.path.dirname(harnessbook.__file__), str(BUILTIN_FOLDER)):
        for folder, inner, names in os.walk(top):
            inner[:] = (name for name in inner if name != "__pycache__")
            paths += (os.path.join(folder, name) for name in names)
    times = []
    for path in sorted(paths):
        with suppress(OSError):
            stat = os.stat(path)
            times.append((path, stat.st_ctime_ns, stat.st_mtime_ns))
    return digest(sys.version, times)
