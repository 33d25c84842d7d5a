"""Reads one side of a diff: a folder, or the project's schema folder at a git revision."""

from pathlib import Path

from harnessbook.contracts.locations import locate_schemas
from harnessbook.core.errors import HarnessbookError, UnreadableError
from harnessbook.core.files import MAX_TEXT_BYTES, OUTPUT_MARKER, decode
from harnessbook.core.git import Git
from harnessbook.sources.project import repository_root
from harnessbook.sources.schema_files import may_be_schema
from harnessbook.sources.schemas import SchemaFolder, parse_schemas, read_schemas


def read_side(name: str | None, root: Path | None) -> SchemaFolder:
    """A folder if one has that name, else a revision. None is the project's schemas as they are."""
    if name is None or (name and Path(name).is_dir()):
        location = locate_schemas(Path(name) if name else None, root)
        return read_schemas(location.folder, location.root)
    top = repository_root((root or Path.cwd()).resolve())
    found = top and Git(top).ask("rev-parse", "--verify", "--end-of-options", f"{name}^{{tree}}")
    if not top or not found:
        raise HarnessbookError(f"{name} is neither a folder nor a git revision.")
    location = locate_schemas(None, root)
    folder = location.folder.resolve()
    if not folder.is_relative_to(top):
        raise HarnessbookError(f"{folder} is outside the git repository, so it has no revisions.")
    prefix = "".join(f"{part}/" for part in folder.relative_to(top).parts)
    blobs = _schema_blobs(Git(top), found, prefix)

    def read(file: str) -> str:
        if len(blobs[file]) > MAX_TEXT_BYTES:
            raise UnreadableError(f"is larger than the limit of {MAX_TEXT_BYTES // 2**20} MB")
        return decode(blobs[file])

    return parse_schemas(blobs, read, f"{name}:{prefix}")


def fork_point(name: str, root: Path | None) -> str | None:
    """Where this checkout left the revision `name`, if that has changed its schemas since."""
    top = repository_root((root or Path.cwd()).resolve())
    if top is None or Path(name).is_dir():
        return None
    git, folder = Git(top), str(locate_schemas(None, root).folder.resolve())
    base = git.ask("merge-base", "--end-of-options", name, "HEAD")
    changed = base and git.ask("diff-tree", "-r", "--end-of-options", base, name, "--", folder)
    return base[:10] if base and changed else None


def _schema_blobs(git: Git, tree: str, prefix: str) -> dict[str, bytes]:
    """As for a folder on disk, hidden files and our own output are left out. So are links."""
    files = {path: entry for path, entry in git.tree(tree, prefix).items() if entry.is_file}
    names = [path.removeprefix(prefix) for path in files]
    ours = tuple(n.removesuffix(OUTPUT_MARKER) for n in names if n.endswith(f"/{OUTPUT_MARKER}"))
    wanted = {
        prefix + name: files[prefix + name]
        for name in names
        if may_be_schema(name) and "/." not in f"/{name}" and not name.startswith(ours)
    }
    return {path.removeprefix(prefix): data for path, data in git.contents(wanted)}
