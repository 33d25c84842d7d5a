"""A log with edits that are not saved yet. Saving writes all of them or none."""

import os
import posixpath
import stat
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import replace
from pathlib import Path

from harnessbook.core.errors import HarnessbookError, UnreadableError
from harnessbook.core.files import read_bytes
from harnessbook.core.markdown import parse_markdown
from harnessbook.core.masking import mask_text
from harnessbook.core.wording import listing
from harnessbook.core.writes import remove_partial_files, taking_turns, write_file
from harnessbook.decisions.source import Source
from harnessbook.sources.adr_mentions import find_adr_mentions
from harnessbook.sources.adr_names import split_name
from harnessbook.sources.adr_records import read_record
from harnessbook.sources.adrs import Adr, AdrLog, read_adr_log


class Workspace:
    """Paths are relative to `root`. `log` shows the records as the edits so far leave them."""

    def __init__(self, folder: Path, root: Path) -> None:
        self.folder, self.root = folder, root
        self.log = read_adr_log(folder, root) if folder.is_dir() else AdrLog((), (), (), {})
        self._before: dict[str, bytes] = {}
        self._edited: dict[str, Source] = {}
        self._moves: dict[str, str] = {}

    def path_of(self, name: str) -> str:
        return (self.folder / name).relative_to(self.root).as_posix()

    def name_of(self, path: str) -> str:
        return (self.root / path).relative_to(self.folder).as_posix()

    def matching(self, reference: str) -> list[Adr]:
        """The records that a number, file name or path could mean."""
        records = self.log.records
        file = Path(os.path.realpath(reference))
        name = posixpath.normpath(reference.replace("\\", "/"))
        mentions = find_adr_mentions(reference)
        whole = len(mentions) == 1 and mentions[0].end - mentions[0].start == len(reference)
        digits = mentions[0].digits if whole else reference.removeprefix("#")
        return (
            [adr for adr in records if self.root / adr.path == file or adr.path == name]
            or [adr for adr in records if digits and digits == adr.digits and "-" in digits]
            or [adr for adr in records if _is_number(digits) and int(digits) == adr.number]
            or [adr for adr in records if f"/{adr.path}".endswith((f"/{name}", f"/{name}.md"))]
            or [adr for adr in records if adr.name.stem == name]
        )

    def find(self, reference: str) -> Adr:
        found = self.matching(reference)
        if len(found) > 1:
            files = listing((self.name_of(adr.path) for adr in found), last="or")
            raise HarnessbookError(f"{reference} could be {files}; give the file name.")
        if not found:
            raise HarnessbookError(
                f"{self.folder} has no record {reference}; `harnessbook adr list` shows them all."
            )
        return found[0]

    def source(self, path: str) -> Source:
        if path in self._edited:
            return self._edited[path]
        try:
            if path not in self._before:
                self._before[path] = read_bytes(self.root / path)
            source = Source.of(self._before[path])
            if path in self.log.by_path:
                _ = source.markdown.front_matter
        except UnreadableError as error:
            raise HarnessbookError(error.describe(path)) from error
        return source

    def put(self, path: str, source: Source) -> None:
        """Replace a file that `source` gave, or add a new one."""
        if path not in self._before and os.path.lexists(self.root / path):
            raise HarnessbookError(f"{path} already exists.")
        self._edited[path] = source
        if path in self.log.readmes:
            self.log = replace(self.log, readmes={**self.log.readmes, path: source.markdown.text})

    def put_record(self, path: str, source: Source) -> Adr:
        self.put(path, source)
        markdown = parse_markdown(mask_text(source.markdown.text))
        record = read_record(path, split_name(self.name_of(path)), markdown)
        self.log = replace(self.log, records=tuple({**self.log.by_path, path: record}.values()))
        return record

    def move(self, path: str, new_path: str) -> None:
        """The move happens last, so until then the file keeps its old path."""
        if os.path.lexists(self.root / new_path):
            raise HarnessbookError(f"{new_path} already exists.")
        self._moves[path] = new_path

    @property
    def changed(self) -> list[str]:
        edited = (path for path, new in self._edited.items() if new.data != self._before.get(path))
        return sorted(edited)

    def save(self) -> None:
        # After a kill, the same command finishes the work: for that the index, which only follows
        # edited records, comes first, and new files and moves come last.
        old_files = [path for path in self.changed if path in self._before]
        old_files.sort(key=lambda path: path not in self.log.readmes)
        new_files = [path for path in reversed(self._edited) if path not in self._before]
        for path in old_files:
            if not os.access(self.root / path, os.W_OK):
                raise HarnessbookError(f"{path} is read-only, so nothing was changed.")
            if (self.root / path).read_bytes() != self._before[path]:
                raise HarnessbookError(f"{path} changed meanwhile; run the command again.")
        with ExitStack() as undo:
            for path in old_files:
                _rewrite(self.root / path, self._edited[path].data)
                undo.callback(_rewrite, self.root / path, self._before[path])
            for path in new_files:
                _create(self.root / path, self._edited[path].data, undo.callback)
            for path, new_path in self._moves.items():
                os.rename(self.root / path, self.root / new_path)
                undo.callback(os.rename, self.root / new_path, self.root / path)
            undo.pop_all()


@contextmanager
def editing(folder: Path, root: Path) -> Iterator[Workspace]:
    """Saves when the block ends well. Commands take turns, so that no two take one number."""
    with taking_turns(folder):
        remove_partial_files(folder)
        workspace = Workspace(folder, root)
        yield workspace
        workspace.save()


def _is_number(text: str) -> bool:
    return text.isdecimal() and len(text) < 20


def _rewrite(file: Path, data: bytes) -> None:
    """A link stays a link, and the file keeps its permissions."""
    target = file.resolve()
    mode = stat.S_IMODE(target.stat().st_mode)
    write_file(target, data)
    with suppress(OSError):  # Some file systems have no permissions.
        target.chmod(mode)


def _create(file: Path, data: bytes, on_failure: Callable[[Callable[[], None]], object]) -> None:
    for folder in reversed(file.parents):
        if not folder.is_dir():
            folder.mkdir()
            on_failure(folder.rmdir)
    write_file(file, data)
    on_failure(file.unlink)
