"""Brings the table or list in a log's README up to date, row by row."""

import re
from collections.abc import Collection, Sequence
from itertools import pairwise

from harnessbook.core.errors import HarnessbookError
from harnessbook.decisions.relations import link_to, relative_href
from harnessbook.decisions.source import Source, as_link, as_markdown
from harnessbook.decisions.workspace import Workspace
from harnessbook.sources.adr_fields import cell_spans
from harnessbook.sources.adr_index import AdrIndex, Column, Entry, Listing, read_index
from harnessbook.sources.adrs import Adr, AdrLog

_COLUMNS: tuple[Column, ...] = ("number", "title", "status", "date")
_EMPTY_TABLE = ("| ADR | Title | Status | Date |", "|---|---|---|---|")
_ITEM = re.compile(r"(?P<bullet>\s*+(?:[-*+]|[0-9]{1,9}[.)])\s++)(?:\[(?P<text>[^\]]*+)\])?")
_LINK = re.compile(r"\[(?:\\.|[^\]\\])*+\]\(")


def refresh_index(workspace: Workspace, *, titles: bool) -> None:
    if workspace.log.index:
        update_index(workspace, titles=titles)
    else:
        add_index(workspace)


def add_index(workspace: Workspace) -> None:
    """Give a log that has no index one, at the end of its README."""
    names = {workspace.name_of(path).lower(): path for path in workspace.log.other_files}
    if path := names.get("readme.md") or names.get("index.md"):
        source = workspace.source(path)
        source = source.with_block_at_end(["## Index"])
    else:
        path, source = workspace.path_of("README.md"), Source.of(b"# Decisions\n")
    rows = [_row(adr, _COLUMNS, {"number"}, path) for adr in workspace.log.records]
    source = source.with_block_at_end([*_EMPTY_TABLE, *rows])
    if not read_index(path, source.markdown, workspace.log.names):
        raise HarnessbookError(f"{path} ends inside a code fence or a comment; close it first.")
    workspace.put(path, source)


def update_index(
    workspace: Workspace, *, only: Collection[str] | None = None, titles: bool = False
) -> None:
    """Rows that are right stay as they are. `only` limits the work to some records' own rows."""
    log = workspace.log
    if not (index := log.index):
        return
    source = workspace.source(index.path)
    lines: dict[int, list[str]] = {}
    for listing in index.listings:
        for entry in listing.entries:
            if entry.is_dead and only is None:
                lines |= _without(entry)
            elif entry.record and (only is None or entry.record in only):
                record = log.by_path[entry.record]
                stale = entry.stale_columns(record)
                if titles and entry.cells.get("title", record.title) != record.title:
                    stale.append("title")
                row = _mended(source.line(entry.line), listing, record, stale, index.path)
                lines[entry.line] = [row]
    if only is None:
        _add_missing(lines, source, index, log)
    workspace.put(index.path, source.with_each(lines))


def renumber_entry(workspace: Workspace, record: Adr, number: int) -> None:
    """Move a record's row to its new number's place. Its link is mended with all the others."""
    if not (index := workspace.log.index):
        return
    source = workspace.source(index.path)
    for listing in index.listings:
        entry = next((one for one in listing.entries if one.record == record.path), None)
        if entry is None:
            continue
        rows = list(source.lines[entry.line - 1 : entry.last_line])
        if "number" in listing.columns:
            start, end = cell_spans(rows[0])[listing.columns.index("number")]
            if "[" not in (cell := rows[0][start:end]):
                cell = re.sub("[0-9]+", lambda old: same_width(number, old[0]), cell, count=1)
                rows[0] = rows[0][:start] + cell + rows[0][end:]
        after = _places(listing, [number], workspace.log)[0]
        lines = _without(entry)
        _after(lines, source, after).extend(rows)
        workspace.put(index.path, source.with_each(lines))
        return


def same_width(number: int, model: str) -> str:
    return str(number).zfill(len(model) if model.startswith("0") else 0)


def _without(entry: Entry) -> dict[int, list[str]]:
    return {line: [] for line in range(entry.line, entry.last_line + 1)}


def _after(lines: dict[int, list[str]], source: Source, line: int) -> list[str]:
    """The replacement for `line`, to which new lines may be added."""
    return lines.setdefault(line, [source.line(line)] if line else [])


def _add_missing(lines: dict[int, list[str]], source: Source, index: AdrIndex, log: AdrLog) -> None:
    homes: dict[int, list[Adr]] = {}
    kinds = [_kinds(listing, log) for listing in index.listings]
    for record in index.missing(log.records):
        # Of several tables, take the one that holds records of this folder and status.
        scores = [
            (record.name.folder in folders, record.status in statuses, position)
            for position, (folders, statuses) in enumerate(kinds)
        ]
        homes.setdefault(max(scores)[2], []).append(record)
    for position, records in homes.items():
        listing = index.listings[position]
        model = next((entry for entry in reversed(listing.entries) if entry.record), None)
        if _descends(listing, log):
            records.reverse()
        places = _places(listing, [record.number for record in records], log)
        for record, after in zip(records, places, strict=True):
            _after(lines, source, after).append(_entry(record, listing, model, source, index, log))


def _kinds(listing: Listing, log: AdrLog) -> tuple[set[str], set[str | None]]:
    records = [log.by_path[entry.record] for entry in listing.entries if entry.record]
    return {adr.name.folder for adr in records}, {adr.status for adr in records}


def _numbers(listing: Listing, log: AdrLog) -> list[tuple[int, Entry]]:
    return [(log.by_path[e.record].number or 0, e) for e in listing.entries if e.record]


def _descends(listing: Listing, log: AdrLog) -> bool:
    numbers = [number for number, _ in _numbers(listing, log)]
    return sum((a > b) - (a < b) for a, b in pairwise(numbers)) > 0


def _places(listing: Listing, numbers: Sequence[int | None], log: AdrLog) -> list[int]:
    """For each of `numbers`, which run in the listing's direction, the line to put it after."""
    sign = -1 if _descends(listing, log) else 1
    rows = _numbers(listing, log)
    top = listing.entries[0].line - 1 if listing.entries else listing.last_line
    places = []
    for number in reversed(numbers):
        while rows and number is not None and sign * rows[-1][0] > sign * number:
            rows.pop()
        places.append(rows[-1][1].last_line if rows else top)
    return places[::-1]


def _entry(
    record: Adr, listing: Listing, model: Entry | None, source: Source, index: AdrIndex, log: AdrLog
) -> str:
    """A new row or list item, in the manner of `model`."""
    line = source.line(model.line if model else listing.line)
    if not listing.columns:
        other = log.by_path[model.record] if model and model.record else None
        return _item(record, line, other, index.path)
    cells = dict(zip(listing.columns, (line[a:b] for a, b in cell_spans(line)), strict=False))
    linked = {c for c in ("number", "title", "file") if _LINK.match(cells.get(c, ""))}
    if not linked:
        linked = {"number" if "number" in cells else "title"} & set(listing.columns)
    if not linked and "file" not in cells:
        raise HarnessbookError(
            f"{index.path}:{listing.line} has no column for a record's number or title; "
            "head one of them ADR or Title."
        )
    return _row(record, listing.columns, linked, index.path, cells if model else None)


def _item(record: Adr, line: str, model: Adr | None, source: str) -> str:
    item = _ITEM.match(line)
    bullet, text = (item["bullet"], item["text"] or "") if item else ("- ", "")
    href = relative_href(record.path, source)
    if model is None or not text:
        return bullet + link_to(record, source)
    label = re.match(r"(\D{0,8})([0-9]+)(\W*+)", text)
    if not label or int(label[2]) != model.number or record.number is None:
        return bullet + as_link(record.title, href)
    number = label[1] + same_width(record.number, label[2]) + label[3]
    if text != label[0]:
        return bullet + as_link(number + record.title, href)
    gap = re.match(r"[^)]*+\)(\W{1,4})\w", line[line.index("](") :] if "](" in line else "")
    return bullet + as_link(number, href) + (gap[1] + as_markdown(record.title) if gap else "")


def _row(
    record: Adr,
    columns: Sequence[Column],
    linked: Collection[str],
    source: str,
    model: dict[Column, str] | None = None,
) -> str:
    cells = (_cell(record, c, c in linked, source, (model or {}).get(c, "")) for c in columns)
    return f"| {' | '.join(cells)} |"


def _mended(row: str, listing: Listing, record: Adr, stale: Collection[Column], source: str) -> str:
    spans = list(zip(listing.columns, cell_spans(row), strict=False))
    for column, (start, end) in reversed(spans):
        if column in stale:
            old = row[start:end]
            new = _cell(record, column, bool(_LINK.match(old)), source, old)
            row = row[:start] + new + ("" if old or row[end:].startswith(" ") else " ") + row[end:]
    return row


def _cell(record: Adr, column: Column, linked: bool, source: str, model: str) -> str:
    """`model` is a cell of the same column, for its prefix and letter case."""
    href = relative_href(record.path, source)
    prefix = re.match(r"\[?(ADR[- ]?|#)?([0-9]*)", model)
    status = record.status or ""
    digits = record.digits
    if prefix and prefix[2] and digits.isdigit() and not record.name.is_dated:
        digits = (prefix[1] or "") + same_width(int(digits), prefix[2])
    text = {
        "number": digits or record.name.stem,
        "title": record.title,
        "status": status if model[:1].islower() else status.capitalize(),
        "date": record.date or "",
        "file": href,
        "other": "",
    }[column]
    is_link = column == "file" or (linked and column in ("number", "title"))
    return (as_link(text, href) if is_link else as_markdown(text)).replace("|", r"\|")
