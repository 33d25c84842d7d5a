"""What a generated package was made from, so that work which is still good is not done again."""

import hashlib
import json
import os
import re
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Self

from harnessbook.contracts.package_text import fixed_files
from harnessbook.core.errors import UnreadableError
from harnessbook.core.files import list_files, read_bytes

MANIFEST = "_manifest.json"
# Raise this when the same schemas should give other modules than before.
FORMAT = 1
_OWN_NAME = re.compile(r"(_schemas/)?\w+\.(py|json|typed)")


@dataclass(frozen=True)
class Manifest:
    """Digests: of the whole input, of each module's schemas and plan, and of each file."""

    sources: str = ""
    inputs: dict[str, str] = field(default_factory=dict)
    plans: dict[str, str] = field(default_factory=dict)
    files: dict[str, str] = field(default_factory=dict)

    @classmethod
    def read(cls, package: Path) -> Self:
        """A missing or damaged manifest vouches for nothing."""
        with suppress(ValueError, TypeError, KeyError, RecursionError):
            stored = json.loads(on_disk(package, MANIFEST) or b"")
            return cls(
                stored["sources"], *(dict(stored[key]) for key in ("inputs", "plans", "files"))
            )
        return cls()

    def intact(self, package: Path, name: str) -> bytes | None:
        """The file's bytes, if they are still those that were written."""
        data = on_disk(package, name)
        return data if data is not None and digest(data) == self.files.get(name) else None

    def current_files(self, package: Path, sources: str) -> dict[str, bytes] | None:
        """The whole package, if it was made from `sources` and nothing in it was touched."""
        if self.sources != sources:
            return None
        found = {name: self.intact(package, name) for name in self.files}
        files = {name: data for name, data in found.items() if data is not None}
        return files | {MANIFEST: self.as_bytes()} if len(files) == len(found) else None

    def as_bytes(self) -> bytes:
        return (json.dumps(asdict(self), indent=2, sort_keys=True) + "\n").encode()


def sources_digest(folder: Path, root: Path) -> str:
    """Changes with any file that may be a schema, and with what we would make of it."""
    seen: list[object] = [FORMAT, *map(digest, fixed_files().values())]
    for name in list_files(folder, root):
        if name.lower().endswith((".json", ".yaml", ".yml")):
            try:
                seen.append([name, digest(_with_lf(read_bytes(folder / name)))])
            except UnreadableError as error:
                seen.append([name, error.cause])
    return digest(json.dumps(seen).encode())


def on_disk(package: Path, name: str) -> bytes | None:
    """Names may come from a manifest that was edited, so none may lead out of the package."""
    path = os.path.join(package, name)
    with suppress(UnreadableError):
        if _OWN_NAME.fullmatch(name) and not os.path.islink(path):
            return _with_lf(read_bytes(path))
    return None


def digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:16]


def _with_lf(data: bytes) -> bytes:
    """Git may check files out with other line ends, which changes nothing that matters."""
    return data.replace(b"\r\n", b"\n")
