"""Writes one row or list item of an index, in the manner of the others."""

import re
from collections.abc import Collection, Sequence

from harnessbook.core.errors import HarnessbookError
from harnessbook.decisions.relations import link_to, relative_href
from harnessbook.decisions.source import Source, as_link, as_markdown
from harnessbook.sources.adr_fields import cell_spans
from harnessbook.sources.adr_index import AdrIndex, Column, Entry, Listing
from harnessbook.sources.adrs import Adr, AdrLog

_ITEM = re.compile(r"(?P<bullet>\s*+(?:[-*+]|[0-9]{1,9}[.)])\s++)(?:\[(?P<text>[^\]]*+)\])?")
_LINK = re.compile(r"\[(?:\\.|[^\]\\])*+\]\(")


def same_width(number: int, model: str) -> str:
    return str(number).zfill(len(model) if model.startswith("0") else 0)


def new_entry(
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
    return new_row(record, listing.columns, linked, index.path, cells if model else None)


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


def new_row(
    record: Adr,
    columns: Sequence[Column],
    linked: Collection[str],
    source: str,
    model: dict[Column, str] | None = None,
) -> str:
    cells = (_cell(record, c, c in linked, source, (model or {}).get(c, "")) for c in columns)
    return f"| {' | '.join(cells)} |"


def mended_row(
    row: str, listing: Listing, record: Adr, stale: Collection[Column], source: str
) -> str:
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
