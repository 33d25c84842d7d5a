"""Reads one side of a diff: a folder, or the project's schema folder at a git revision."""

import io
import subprocess
from pathlib import Path

from harnessbook.contracts.locations import locate_schemas
from harnessbook.core.errors import HarnessbookError, UnreadableError
from harnessbook.core.files import MAX_TEXT_BYTES, OUTPUT_MARKER, decode
from harnessbook.sources.project import repository_root
from harnessbook.sources.schema_files import may_be_schema
from harnessbook.sources.schemas import SchemaFolder, parse_schemas, read_schemas


def read_side(name: str | None, root: Path | None) -> SchemaFolder:
    """A folder if one has that name, else a revision. None is the project's schemas as they are."""
    if name is None or (name and Path(name).is_dir()):
        location = locate_schemas(Path(name) if name else None, root)
        return read_schemas(location.folder, location.root)
    top = repository_root((root or Path.cwd()).resolve())
    found = top and _git(top, "rev-parse", "--verify", "--end-of-options", f"{name}^{{tree}}")
    if not top or not found:
        raise HarnessbookError(f"{name} is neither a folder nor a git revision.")
    location = locate_schemas(None, root)
    folder = location.folder.resolve()
    if not folder.is_relative_to(top):
        raise HarnessbookError(f"{folder} is outside the git repository, so it has no revisions.")
    prefix = "".join(f"{part}/" for part in folder.relative_to(top).parts)
    blobs = _schema_blobs(top, found.decode().strip(), prefix)

    def read(file: str) -> str:
        if len(blobs[file]) > MAX_TEXT_BYTES:
            raise UnreadableError(f"is larger than the limit of {MAX_TEXT_BYTES // 2**20} MB")
        return decode(blobs[file])

    return parse_schemas(blobs, read, f"{name}:{prefix}")


def _schema_blobs(top: Path, tree: str, prefix: str) -> dict[str, bytes]:
    """As for a folder on disk, hidden files and our own output are left out. So are links."""
    listing = _git(top, "ls-tree", "-r", "-z", tree, "--", prefix or ".") or b""
    ids = {}
    for entry in filter(None, listing.decode(errors="surrogateescape").split("\0")):
        details, _, path = entry.partition("\t")
        if details.startswith("100"):
            ids[path.removeprefix(prefix)] = details.split()[2]
    ours = tuple(n.removesuffix(OUTPUT_MARKER) for n in ids if n.endswith(f"/{OUTPUT_MARKER}"))
    names = [n for n in ids if may_be_schema(n) and "/." not in f"/{n}" and not n.startswith(ours)]
    request = "".join(f"{ids[name]}\n" for name in names).encode()
    answer = io.BytesIO(_git(top, "cat-file", "--batch", given=request) or b"")
    blobs = {}
    for name in names:
        head = answer.readline().split()
        if len(head) != 3:
            raise HarnessbookError(f"git cannot read {prefix}{name}; fetch that revision in full.")
        blobs[name] = answer.read(int(head[2]) + 1)[:-1]
    return blobs


def _git(top: Path, *arguments: str, given: bytes = b"") -> bytes | None:
    command = ["git", "--literal-pathspecs", *arguments]
    done = subprocess.run(command, cwd=top, input=given, capture_output=True, check=False)
    return done.stdout if done.returncode == 0 else None
