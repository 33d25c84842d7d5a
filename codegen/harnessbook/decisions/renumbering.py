"""Gives a record a free number, and mends the links to its file."""

import posixpath
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from urllib.parse import quote, unquote

from harnessbook.core.errors import HarnessbookError, UnreadableError
from harnessbook.core.files import list_files, read_bytes
from harnessbook.core.markdown import MARKDOWN_SUFFIXES
from harnessbook.core.masking import mask_text
from harnessbook.core.wording import shorten
from harnessbook.decisions.index import renumber_entry
from harnessbook.decisions.index_rows import same_width
from harnessbook.decisions.skeleton import NUMBER_NAMES, next_number
from harnessbook.decisions.source import Source
from harnessbook.decisions.workspace import Workspace
from harnessbook.sources.adr_fields import title_heading
from harnessbook.sources.adr_mentions import find_adr_mentions
from harnessbook.sources.adrs import Adr
from harnessbook.sources.docs import find_docs
from harnessbook.sources.project import Project

_LINK = re.compile(
    r"\[(?P<text>(?:\\.|[^\[\]\\]){0,400}+)\]"
    r"(?:\(\s?(?P<address><[^<>]*+>|[^()\s]*+)|\[(?P<label>[^\[\]]{0,200}+)\]|(?P<defined>:))?"
)
_DEFINITION = re.compile(r" {0,3}\[([^\[\]]{1,200}+)\]:\s*+<?([^\s>]++)")
_FOLDERS_BEFORE = re.compile(r"[\w./%:~-]{0,400}\Z")


@dataclass(frozen=True)
class Move:
    record: Adr
    number: int
    old_anchor: str = ""
    new_anchor: str = ""

    @property
    def digits(self) -> str:
        return same_width(self.number, self.record.digits)

    @property
    def stem(self) -> str:
        return replace(self.record.name, digits=self.digits).stem

    @property
    def old_place(self) -> str:
        """The record's file, or its own folder if it has one."""
        folder, file = posixpath.split(self.record.path)
        return self.record.path if file.startswith(self.record.name.stem) else folder

    @property
    def new_place(self) -> str:
        folder, name = posixpath.split(self.old_place)
        return posixpath.join(folder, name.replace(self.record.name.stem, self.stem, 1))

    def is_target(self, address: str, source: str) -> bool:
        """Whether a path in the file `source`, from there or from the root, leads to the record."""
        target = unquote(address.strip("<>").partition("#")[0].partition("?")[0])
        starts = ("", posixpath.dirname(source))
        paths = (posixpath.normpath(posixpath.join(s, target)).lstrip("/") for s in starts)
        base = self.old_place.removesuffix(".md")
        places = (self.old_place, base, f"{base}.html")
        return any(path in places or path.startswith(f"{self.old_place}/") for path in paths)


@dataclass(frozen=True)
class Leftover:
    """A mention that may mean the moved record, which only a person can tell."""

    path: str
    line: int
    text: str


def records_to_move(workspace: Workspace, reference: str | None) -> list[Adr]:
    """The named record, or else the newer ones of each shared number."""
    if reference:
        return [workspace.find(reference)]
    return [adr for group in workspace.log.collisions for adr in group[1:]]


def renumber(
    workspace: Workspace, project: Project, records: Sequence[Adr], to: int | None
) -> tuple[list[Move], list[Leftover]]:
    first = next_number(workspace) if to is None else to
    moves = [_start_move(workspace, adr, number) for number, adr in enumerate(records, first)]
    leftovers: list[Leftover] = []
    for path in _documents(workspace, project) if moves else ():
        if source := _source_if_concerned(workspace, path, moves):
            for move in moves:
                source = _with_links_mended(source, path, move)
            workspace.put(path, source)
            leftovers += _leftovers(source, path, moves, workspace)
    return moves, leftovers


def _start_move(workspace: Workspace, record: Adr, number: int) -> Move:
    if record.number is None or record.name.is_dated:
        raise HarnessbookError(f"{record.path} has no serial number to change.")
    for other in workspace.log.records:
        if other.number == number and other.name.series == record.name.series:
            raise HarnessbookError(f"{other.path} has the number {number}; choose a free one.")
    move = Move(record, number)
    source = workspace.source(record.path)
    for field in source.fields:
        if field.name in (*NUMBER_NAMES, "title"):
            written = source.line(field.line)[field.start : field.end]
            if (new := _with_number(written, move)) != written:
                source = source.with_span(field.line, field.start, field.end, new)
    if old := title_heading(source.markdown):
        line = source.line(old.line)
        source = source.with_span(old.line, 0, len(line), _with_number(line, move))
        move = Move(record, number, old.anchor, source.markdown.headings[0].anchor)
        own_link = f"](#{move.old_anchor})", f"](#{move.new_anchor})"
        source = replace(source, lines=tuple(line.replace(*own_link) for line in source.lines))
    workspace.put(record.path, source)
    renumber_entry(workspace, record, number)
    workspace.move(move.old_place, move.new_place)
    return move


def _with_number(text: str, move: Move) -> str:
    """Change the record's number where it opens `text` or follows `ADR`; not in `Python 3`."""
    before = r"^[\W_]*+(?:[A-Z]{1,12}-|(?i:decision) )?|(?i:ADR)[ \-_#]{0,2}"
    pattern = rf"({before})(0{{0,14}}{move.record.number})(?![0-9]|\.[0-9])"
    return re.sub(pattern, lambda old: old[1] + same_width(move.number, old[2]), text, count=1)


def _documents(workspace: Workspace, project: Project) -> list[str]:
    """The project's Markdown files, except those of runs, which are records of their own."""
    root = project.root
    names = list_files(root, root, lambda name: root / name != project.runs)
    paths = {name for name in names if name.lower().endswith(MARKDOWN_SUFFIXES)}
    paths |= {*map(project.relative, find_docs(project))}
    paths |= {*workspace.log.by_path, *workspace.log.other_files}
    # A link to a file that is listed too would have it edited twice.
    return sorted(path for path in paths if not (root / path).is_symlink())


def _source_if_concerned(workspace: Workspace, path: str, moves: Sequence[Move]) -> Source | None:
    """A file that cannot be read stops the move only if it names the record's file."""
    try:
        data = read_bytes(workspace.root / path)
    except UnreadableError:
        return None
    if not any(str(move.record.number).encode() in data for move in moves):
        return None
    try:
        return workspace.source(path)
    except HarnessbookError:
        if any(move.record.name.stem.encode() in data for move in moves):
            raise
        return None


def _with_links_mended(source: Source, path: str, move: Move) -> Source:
    stem = move.record.name.stem
    spellings = {stem: move.stem, quote(stem): quote(move.stem)}
    names = re.compile(
        rf"(?<![\w-])({'|'.join(map(re.escape, spellings))})((?:\.md|\.markdown|\.html)?)"
        r"(?![\w-]|\.\w)(#[\w-]++)?"
    )
    if not any(names.search(line) for line in source.lines):
        return source
    definitions = filter(None, map(_DEFINITION.match, source.lines))
    labels = {found[1].lower() for found in definitions if move.is_target(found[2], path)}

    def link(found: re.Match[str]) -> str:
        by_label = (found["label"] or "").lower() in labels
        if not by_label and not (found["address"] and move.is_target(found["address"], path)):
            return found[0]
        text = _with_number(found["text"].replace(stem, move.stem), move)
        return f"[{text}{found[0][len(found['text']) + 1 :]}"

    def name(found: re.Match[str]) -> str:
        folders = _FOLDERS_BEFORE.search(found.string, max(found.start() - 400, 0), found.start())
        if not move.is_target((folders[0] if folders else "") + found[1] + found[2], path):
            return found[0]
        anchor = f"#{move.new_anchor}" if found[3] == f"#{move.old_anchor}" else found[3] or ""
        return spellings[found[1]] + found[2] + anchor

    lines = (
        line if number in source.code_lines else names.sub(name, _LINK.sub(link, line))
        for number, line in enumerate(source.lines, 1)
    )
    return replace(source, lines=tuple(lines))


def _path_after(path: str, moves: Sequence[Move]) -> str:
    for move in moves:
        if f"{path}/".startswith(f"{move.old_place}/"):
            return move.new_place + path.removeprefix(move.old_place)
    return path


def _leftovers(
    source: Source, path: str, moves: Sequence[Move], workspace: Workspace
) -> Iterator[Leftover]:
    spellings = {d for move in moves for d in (move.record.digits, str(move.record.number))}
    heading = title_heading(source.markdown) if path in workspace.log.by_path else None
    for number, line in enumerate(source.lines, 1):
        if heading and number == heading.line:
            continue
        unlinked = _LINK.sub(lambda found: "" if found["address"] else found[0], line)
        if any(mention.digits in spellings for mention in find_adr_mentions(unlinked)) or any(
            move.record.name.stem in line for move in moves
        ):
            yield Leftover(_path_after(path, moves), number, shorten(mask_text(line), 160))
