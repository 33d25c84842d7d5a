"""Reads a run's folder into plain, unmasked data. Only `review` may look at it."""

import marshal
import os
import re
import time
from collections.abc import Callable, Container
from contextlib import suppress
from dataclasses import dataclass
from operator import attrgetter
from pathlib import Path
from typing import NamedTuple

from harnessbook.core.documents import Document, parse_document, parse_json, parse_yaml, unfence
from harnessbook.core.errors import UnreadableError
from harnessbook.core.files import OUTPUT_MARKER, may_read, prefetch, read_text, walk_files
from harnessbook.core.loose import as_text, at
from harnessbook.sources.run_files import BY_KIND, RUN_FILES, RunFile, identify, named_schema

# File times tick as seldom as every two seconds, so a newer file can change again unnoticed.
SETTLING_NANOSECONDS = 2 * 10**9
_REVISIONS = "artifacts/revisions"
_DEBATES = "../../debates"
_MODIFIED, _CHANGED = attrgetter("st_mtime_ns"), attrgetter("st_ctime_ns")
_SIZE_AND_INODE = attrgetter("st_size", "st_ino")
_TABLE_ORDER = {file.kind: index for index, file in enumerate(RUN_FILES)}


class RunSource(NamedTuple):
    """One file. With neither `document` nor `error`, it was not opened."""

    path: str
    file: RunFile | None = None
    round: int | None = None
    document: Document | None = None
    error: UnreadableError | None = None


@dataclass(frozen=True)
class Run:
    id: str
    path: str
    sources: tuple[RunSource, ...]
    revisions: tuple[str, ...] = ()


class Listing(NamedTuple):
    """A run's files, the kind of each of its debate files, and its earlier revisions."""

    folder: Path
    names: list[str]
    debates: dict[str, str]
    revisions: list[str]
    error: UnreadableError | None = None


def run_folders(runs: Path) -> list[Path]:
    with os.scandir(runs) as entries:
        names = [
            entry.name
            for entry in entries
            if entry.is_dir(follow_symlinks=False)
            and not entry.name.startswith(".")
            and not os.access(f"{entry.path}/{OUTPUT_MARKER}", os.F_OK)
        ]
    return [runs / name for name in sorted(names)]


def list_run(folder: Path, root: Path) -> Listing:
    """`folder` is known to lie inside the project, as `Project.runs` does."""
    revisions: list[str] = []

    def enter(name: str) -> bool:
        parent, _, last = name.rpartition("/")
        if parent.lower() == _REVISIONS:
            revisions.append(last)
        return parent.lower() != _REVISIONS and name.lower() != "agents"

    try:
        names = walk_files(folder, root, enter)
    except OSError as error:
        return Listing(folder, [], {}, [], UnreadableError(f"cannot be listed ({error.strerror})"))
    debates = {}
    if os.access(f"{folder}/{_DEBATES}", os.F_OK):
        debates = _debates(folder.name, folder, root)
        # A renamed or copied run must not shed a debate that blocks it.
        debates = debates or _debates(_recorded_id(folder, names), folder, root)
    return Listing(folder, names, debates, sorted(revisions))


def read_run(
    listing: Listing,
    root: Path,
    schema_stems: Container[str],
    wanted: Callable[[RunFile], bool] | None = None,
) -> Run:
    """Opens only files of the run table or named after a schema. `wanted` leaves out the rest."""
    folder = listing.folder
    path = folder.relative_to(root).as_posix()
    if listing.error:
        return Run(folder.name, path, (RunSource(".", error=listing.error),))
    found = [_recognise(name, schema_stems) for name in listing.names]
    found += (RunSource(name, BY_KIND[kind]) for name, kind in listing.debates.items())
    if wanted:
        found = [source for source in found if source.file and wanted(source.file)]
    found.sort(key=_reading_order)
    return Run(folder.name, path, _opened(found, folder), tuple(listing.revisions))


def run_fingerprint(listing: Listing) -> bytes | None:
    """Differs after any change to what `read_run` sees. None where that cannot be promised."""
    folder, names = str(listing.folder), [*listing.names, *listing.debates]
    try:
        stats = [os.stat(f"{folder}/{name}") for name in names]
    except OSError:
        return None
    times = [*map(_MODIFIED, stats), *map(_CHANGED, stats)]
    if listing.error or max(times, default=0) > time.time_ns() - SETTLING_NANOSECONDS:
        return None
    facts = (folder, names, listing.revisions, times, [*map(_SIZE_AND_INODE, stats)])
    return marshal.dumps(facts, 2)  # Later versions depend on which objects are shared.


def _debates(run_id: str, folder: Path, root: Path) -> dict[str, str]:
    kinds = {"jsonl": "debate-log", "consensus.json": "consensus"}
    paths = {f"{_DEBATES}/plan-{run_id}.{suffix}": kind for suffix, kind in kinds.items()}
    return {
        path: kind
        for path, kind in paths.items()
        if run_id and os.path.isfile(f"{folder}/{path}") and may_read(folder / path, root)
    }


def _recorded_id(folder: Path, names: list[str]) -> str:
    """Empty unless the run states one that is a plain name, which cannot steer a path."""
    for name in names:
        if name.lower().rpartition(".")[0] in ("debate-messenger/state", "run-context"):
            document = _open(RunSource(name), folder).document
            run_id = as_text(at(document and document.value, "run_id"))
            if re.fullmatch(r"[\w.-]{1,200}", run_id):
                return run_id
    return ""


def read_top_files(folder: Path, root: Path, kinds: Container[str]) -> Run:
    """Just these kinds of the files at the top of a run: enough to date it, and far quicker."""
    names: list[str] = []
    with suppress(OSError):
        names = walk_files(folder, root, lambda _: False)
    found = [s for name in names if (s := _recognise(name, ())).file and s.file.kind in kinds]
    return Run(folder.name, folder.relative_to(root).as_posix(), _opened(found, folder))


def _opened(sources: list[RunSource], folder: Path) -> tuple[RunSource, ...]:
    # Events only date a run that has no context, and they can be long.
    dated = any(source.file is BY_KIND["run-context"] for source in sources)
    unopened = ("hygiene-repair-log", "events") if dated else ("hygiene-repair-log",)
    wanted = {each.path for each in sources if each.file and each.file.kind not in unopened}
    prefetch(f"{folder}/{path}" for path in wanted)
    return tuple(_open(each, folder) if each.path in wanted else each for each in sources)


def _recognise(name: str, schema_stems: Container[str]) -> RunSource:
    if known := identify(name):
        return RunSource(name, *known)
    stem = named_schema(name)
    if stem and stem in schema_stems and stem != "identity":
        return RunSource(name, RunFile(name, stem.replace("-", " ").capitalize(), None, stem))
    return RunSource(name)


def _reading_order(source: RunSource) -> tuple[int, int, bool, bool, str]:
    """The table's order. Of two copies, the one in the harness's own place and format is first."""
    if source.file is None:
        return (len(_TABLE_ORDER) + 1, 0, False, False, source.path)
    usual, actual = source.file.path, source.path.lower()
    return (
        _TABLE_ORDER.get(source.file.kind, len(_TABLE_ORDER)),
        source.round or 0,
        usual.rpartition("/")[0] != actual.rpartition("/")[0],
        usual.rpartition(".")[2] != actual.rpartition(".")[2],
        source.path,
    )


def _open(source: RunSource, folder: Path) -> RunSource:
    try:
        text = read_text(f"{folder}/{source.path}")
        return source._replace(document=_parse(source.path.lower(), text))
    except UnreadableError as error:
        return source._replace(error=error)


def _parse(name: str, text: str) -> Document:
    if name.endswith(".md"):
        return Document(text, "")
    if name.endswith(".jsonl"):
        events = []
        for line in text.split("\n"):
            with suppress(UnreadableError):  # A log's last line may be half written.
                events.append(parse_json(line).value)
        return Document(events, "")
    fenced = unfence(text)
    document = parse_document(name, text) if fenced is text else parse_yaml(fenced)
    if document.value is None:
        raise UnreadableError("is empty")
    if not isinstance(document.value, dict):
        raise UnreadableError("holds no fields, only a list or plain text", document.line_of(()))
    return document
