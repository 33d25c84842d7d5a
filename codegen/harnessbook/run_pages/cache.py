"""Keeps finished runs between builds. Whatever goes wrong here only costs time."""

import hashlib
import os
import pickle
import site
import sqlite3
import sys
import time
import zlib
from collections.abc import Container, Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from pathlib import Path

import platformdirs

import harnessbook
from harnessbook.run_pages.maker import Made
from harnessbook.run_records import RunJob
from harnessbook.sources.schemas import BUILTIN_FOLDER

_UNUSED_SECONDS = 30 * 24 * 3600
_WAIT_SECONDS = 1


class RunCache:
    """One database for each `name`, in the user's own folder, since its rows are pickles."""

    def __init__(self, name: str, setting: bytes) -> None:
        self._path = _path_of(name)
        self._setting = setting
        self._salt = _program_stamp() + setting

    def key(self, job: RunJob) -> bytes | None:
        fingerprint = job.fingerprint()
        return fingerprint and hashlib.sha256(self._salt + fingerprint).digest()

    def load(self, keys: Container[bytes | None]) -> dict[bytes, Made]:
        found = {}
        with suppress(OSError, sqlite3.Error), self._open() as database:
            for key, check, data in database.execute("SELECT key, checksum, data FROM runs"):
                if key in keys and isinstance(data, bytes) and check == _checksum(key, data):
                    found[key] = pickle.loads(data)
        return found

    def save(self, new: Mapping[bytes, Made], keep: Container[bytes | None]) -> None:
        """Adds `new`, and forgets every run whose key is not in `keep`."""
        # A worker reads the project for itself, perhaps after an edit.
        rows = ((k, pickle.dumps(made)) for k, made in new.items() if made.setting == self._setting)
        with suppress(OSError, sqlite3.Error), self._open() as database:
            stale = [row for row in database.execute("SELECT key FROM runs") if row[0] not in keep]
            database.executemany("DELETE FROM runs WHERE key = ?", stale)
            database.executemany(
                "REPLACE INTO runs VALUES (?, ?, ?)", ((k, _checksum(k, d), d) for k, d in rows)
            )
            database.commit()
            self._path.touch()
            for other in self._path.parent.glob("runs-*.sqlite"):
                if time.time() - other.stat().st_mtime > _UNUSED_SECONDS:
                    other.unlink()

    @contextmanager
    def _open(self) -> Iterator[sqlite3.Connection]:
        self._path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        try:
            with closing(sqlite3.connect(self._path, timeout=_WAIT_SECONDS)) as database:
                database.executescript(
                    "PRAGMA synchronous = OFF; PRAGMA auto_vacuum = FULL;"
                    "CREATE TABLE IF NOT EXISTS runs (key BLOB PRIMARY KEY, checksum, data)"
                )
                yield database
        except (sqlite3.Error, UnicodeDecodeError) as error:
            if getattr(error, "sqlite_errorcode", None) != sqlite3.SQLITE_BUSY:
                self._path.unlink(missing_ok=True)
            raise sqlite3.Error from error


def _path_of(name: str) -> Path:
    folder = os.environ.get("HARNESSBOOK_CACHE_DIR") or platformdirs.user_cache_dir("harnessbook")
    return Path(folder, f"runs-{hashlib.sha256(ascii(name).encode()).hexdigest()[:32]}.sqlite")


def _checksum(key: bytes, data: bytes) -> int:
    return zlib.crc32(data, zlib.crc32(key))


def _program_stamp() -> bytes:
    """Changes with Python, any installed package or any file of ours; a version number may not."""
    paths = [*site.getsitepackages(), site.getusersitepackages()]
    for top in (Path(harnessbook.__file__).parent, BUILTIN_FOLDER):
        for folder, _, names in os.walk(top):
            paths += (os.path.join(folder, name) for name in names if not name.endswith(".pyc"))
    times = [
        (path, os.stat(path).st_ctime_ns, os.stat(path).st_mtime_ns)
        for path in sorted(paths)
        if os.path.exists(path)
    ]
    return hashlib.sha256(ascii((sys.version, times)).encode()).digest()
