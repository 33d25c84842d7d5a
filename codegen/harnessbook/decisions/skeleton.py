"""The name and the empty form of a log's next record."""

import json
import posixpath
import re
import unicodedata
from collections import Counter
from dataclasses import replace

from harnessbook.core.errors import UnreadableError
from harnessbook.core.files import list_files
from harnessbook.decisions.notation import with_value
from harnessbook.decisions.source import Source
from harnessbook.decisions.workspace import Workspace
from harnessbook.sources.adr_fields import field_name, holds_fields, title_heading
from harnessbook.sources.adr_names import (
    RecordName,
    is_about_the_log,
    is_template,
    named_by_date,
    split_name,
)
from harnessbook.sources.adr_records import date_field
from harnessbook.sources.adr_status import status_field
from harnessbook.sources.adrs import Adr, AdrLog

# Fields that may hold the record's number.
NUMBER_NAMES = ("id", "adr", "adr id", "number", "nav order", "sidebar position", "weight")

_SECTIONS = ("## Context", "", "## Decision", "", "## Consequences")
_ADR_TOOLS_HEAD = b"# NUMBER. TITLE\n\nDate: DATE\n\n## Status\n\nSTATUS\n"
_HARNESS_HEAD = b"# ADR NNNN: Title\n\n- **Status:** Proposed\n- **Date:** DATE\n"
_RECORD_SUFFIXES = (".md", ".markdown", ".mdx", ".adoc", ".asciidoc", ".rst", ".org")
_PLACEHOLDER_VALUE = re.compile(r"([\w-]++:\s++)([{\[].*)")
_LONGEST_SLUG = 60  # At four bytes each, still within a file name's 255.


def next_number(workspace: Workspace) -> int:
    """One above the highest, counting records in other markup too."""
    files = list_files(workspace.folder, workspace.root) if workspace.folder.is_dir() else []
    names = [split_name(name) for name in files if name.lower().endswith(_RECORD_SUFFIXES)]
    notes = named_by_date(names) - {record.name for record in workspace.log.records}
    serial = (name for name in names if not name.is_dated and name not in notes)
    return 1 + max((name.number or 0 for name in serial), default=0)


def latest_record(log: AdrLog) -> Adr | None:
    readable = [adr for adr in log.records if adr.markdown.tokens]
    return max(reversed(readable or log.records), key=lambda adr: bool(adr.digits), default=None)


def next_name(workspace: Workspace, title: str, date: str) -> str:
    """Relative to the log, and formed like the latest record's."""
    latest = latest_record(workspace.log)
    model = latest.name if latest else RecordName("", "", "0000", "-", "")
    if model.is_dated:
        digits = date if "-" in model.digits else date.replace("-", "")
    else:
        padded = [adr.digits for adr in workspace.log.records if adr.digits.startswith("0")]
        width = len(padded[-1]) if padded else 0 if latest else len(model.digits)
        digits = str(next_number(workspace)).zfill(width) if model.digits else ""
    gap = (model.gap or "-") if digits else ""
    slug = _slug(title).replace("-", "_" if gap == "_" and "-" not in model.slug else "-")
    stem = replace(model, digits=digits, gap=gap, slug=slug).stem
    if is_about_the_log(f"{stem}.md"):
        stem += "-decision"
    file = posixpath.basename(latest.path) if latest else stem
    return f"{stem}.md" if not latest or file.startswith(model.stem) else f"{stem}/{file}"


def empty_form(workspace: Workspace, *, in_harness: bool) -> Source:
    """The log's own template, or else its latest record without the text."""
    names = map(workspace.name_of, workspace.log.other_files)
    if templates := list(filter(is_template, names)):
        # adr-tools takes this one; otherwise the plainest name is the main template.
        best = min(templates, key=lambda name: (name != "templates/template.md", len(name)))
        return _with_readable_front_matter(workspace.source(workspace.path_of(best)))
    unreadable = {finding.path for finding in workspace.log.findings}
    latest = latest_record(workspace.log)
    if latest and latest.markdown.tokens and latest.path not in unreadable:
        return _emptied(workspace.source(latest.path), workspace.log)
    head = Source.of(_HARNESS_HEAD if in_harness else _ADR_TOOLS_HEAD)
    return head.with_block_at_end(_SECTIONS)


def _slug(title: str) -> str:
    """Latin letters lose their accents; other scripts stay as they are."""
    decomposed = unicodedata.normalize("NFKD", title.lower())
    plain = unicodedata.normalize("NFC", re.sub("(?<=[a-z])[\u0300-\u036f]+|['’]", "", decomposed))
    words = "".join(c if unicodedata.category(c)[0] in "LMN" else " " for c in plain).split()
    slug = "-".join(words).lower()
    if len(slug) > _LONGEST_SLUG:
        slug = slug[: _LONGEST_SLUG + 1].rpartition("-")[0] or slug[: _LONGEST_SLUG // 2]
    return slug or "decision"


def _with_readable_front_matter(template: Source) -> Source:
    """A placeholder in braces or brackets is seldom YAML, until it is quoted."""
    try:
        _ = template.markdown.front_matter
    except UnreadableError:
        found = map(_PLACEHOLDER_VALUE.fullmatch, template.lines[: template.front_matter_end])
        quoted = {
            line: [value[1] + json.dumps(value[2], ensure_ascii=False)]
            for line, value in enumerate(found, 1)
            if value
        }
        return template.with_each(quoted)
    return template


def _emptied(source: Source, log: AdrLog) -> Source:
    """Keep the title, status and date, and the headings and front matter that records share."""
    own = [field for field in (status_field(source.fields), date_field(source.fields)) if field]
    own += [field for field in source.fields if field.name in (*NUMBER_NAMES, "title")]
    for field in reversed(source.fields):
        shares_a_line = any(field.line == mine.line and field.name != mine.name for mine in own)
        if shares_a_line and field not in own:
            source = with_value(source, field, "")
    markdown = source.markdown
    keep = {field.line for field in own} | _shared_front_matter(source, log)
    for table in markdown.tables():
        start, end = markdown.tokens[table.index].map or (0, 0)
        keep |= {start + 1, start + 2} if keep & {*range(start + 1, end + 1)} else set()
    for field in own:
        above = source.line(field.line - 1) or source.line(field.line - 2)
        if field.notation == "section" and field_name(above) == field.name:
            keep.add(field.line - 1 if source.line(field.line - 1) else field.line - 2)

    used = Counter(
        name for adr in log.records for name in {field_name(h.text) for h in adr.markdown.headings}
    )
    title = title_heading(markdown)
    shared = {name for name, times in used.items() if times * 2 > len(log.records)}
    # Where it lacks a shared section, one of its own may stand for that: "Proposal" for "Decision".
    departs = shared - {field_name(heading.text) for heading in markdown.headings}
    has_body = False
    for heading in markdown.headings:
        name = field_name(heading.text)
        usual = name in shared and (heading.level <= 2 or len(log.records) > 1)
        usual = usual or bool(departs and heading.level == 2)
        if heading is title or usual or holds_fields(heading):
            keep |= {*range(heading.line, source.heading_end(heading) + 1)}
            has_body |= heading is not title and not holds_fields(heading)

    lines: dict[int, list[str]] = {}
    gap = False
    for number, line in enumerate(source.lines, 1):
        lines[number] = [*[""] * gap, line] if number in keep else []
        opens = number > source.front_matter_end and number > min(keep, default=0)
        gap = number not in keep and (gap or (opens and not line.strip()))
    form = source.with_each(lines)
    return form if has_body else form.with_block_at_end(_SECTIONS)


def _shared_front_matter(source: Source, log: AdrLog) -> set[int]:
    """The fences, and the one-line settings that every record has, such as a site's layout."""
    if not (end := source.front_matter_end):
        return set()
    used = Counter(
        (field.name, field.value) for adr in log.records for field in adr.fields if field.value
    )
    shared = (
        field.line
        for field in source.fields
        if field.notation == "front matter"
        and source.line(field.line)[field.start :].strip("\"' ") == field.value
        and used[field.name, field.value] >= max(len(log.records), 2)
    )
    return {1, end, *shared}
