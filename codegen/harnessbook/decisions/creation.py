"""Fills a log's empty form in as a new record."""

import re
from dataclasses import replace

from harnessbook.core.errors import HarnessbookError
from harnessbook.decisions.drafts import Draft, with_draft
from harnessbook.decisions.index_rows import same_width
from harnessbook.decisions.notation import with_field, with_value
from harnessbook.decisions.skeleton import NUMBER_NAMES, empty_form, latest_record, next_name
from harnessbook.decisions.source import Source, as_markdown
from harnessbook.decisions.statuses import in_usual_case, usual_notation
from harnessbook.decisions.workspace import Workspace
from harnessbook.sources.adr_fields import DATE_NAMES, STATUS_NAMES, title_heading
from harnessbook.sources.adr_names import RecordName, split_name
from harnessbook.sources.adr_records import number_prefix
from harnessbook.sources.adr_status import status_field
from harnessbook.sources.adrs import Adr, AdrLog

_NUMBER_PLACEHOLDER = re.compile(
    r"(?P<before>\[?(?:ADR[ \-_]?#?)?)"
    r"(?P<number>[{<\[]{0,2}+ ?(?:NUMBER|number|N{1,5}|[Xx]{2,5}|n{3,5}|#{3,5}|0{1,5})\b"
    r"(?: ?[}>]{1,2})?)"
    r"(?P<after>\]?(?:[.:] | [-–—] | |-))"
)


def create_record(
    workspace: Workspace, title: str, date: str, draft: Draft | None, *, in_harness: bool
) -> Adr:
    """A proposed record, dated `date`, with the log's next number."""
    title = " ".join(title.split())
    if not title or re.search("[\x00-\x1f\x7f-\x9f\ud800-\udfff]", title):
        raise HarnessbookError("A record needs a title in plain text.")
    file = next_name(workspace, title, date)
    name, log = split_name(file), workspace.log
    source = empty_form(workspace, in_harness=in_harness)
    source = _with_title(source, title, name, log)
    source = _with_number(source, name)
    source = _with_status(source, log)
    source = _with_date(source, date, log)
    if draft:
        source = with_draft(source, draft)
    source = replace(source, ends=tuple(end or source.ends[0] or "\n" for end in source.ends))
    record = workspace.put_record(workspace.path_of(file), source)
    if record.status != "proposed":
        raise HarnessbookError(
            f"The template in {workspace.folder} has no place where a status can be written; "
            "check its front matter and its Status line."
        )
    return record


def _with_title(source: Source, title: str, name: RecordName, log: AdrLog) -> Source:
    fields = [field for field in source.fields if field.name == "title"]
    for field in reversed(fields):
        text = title if field.notation == "front matter" else as_markdown(title)
        source = with_value(source, field, _prefix(field.text, name, log) + text)
    heading = title_heading(source.markdown)
    if heading is None:
        line = f"# {_prefix(_latest_heading(log), name, log)}{as_markdown(title)}"
        return source if fields else source.with_block(source.front_matter_end, [line])
    written = source.markdown.tokens[heading.index + 1].content
    prefix = _prefix(written, name, log) or _prefix(_latest_heading(log), name, log)
    text, last = prefix + as_markdown(title), source.heading_end(heading)
    # `1. Title` above a line of equals signs would be a list.
    if last == heading.line or not text[0].isalpha():
        return source.spliced(heading.line - 1, last, [f"{'#' * heading.level} {text}"])
    underline = source.line(last).strip()[0] * max(len(text), 3)
    return source.spliced(heading.line - 1, last, [text, underline])


def _latest_heading(log: AdrLog) -> str:
    latest = latest_record(log)
    heading = title_heading(latest.markdown) if latest else None
    return heading.text if heading else ""


def _prefix(model: str, name: RecordName, log: AdrLog) -> str:
    """What stands before the title in `model`, with the new number."""
    if name.number is None:
        return ""
    if blank := _NUMBER_PLACEHOLDER.match(model):
        bare = blank["number"] in ("NUMBER", "N", "0")
        before = blank["before"] if "]" not in blank["after"] or "[" in blank["before"] else "["
        return before + (str(name.number) if bare else name.digits) + blank["after"]
    latest = latest_record(log)
    if latest and (old := number_prefix(model, latest.name)):
        digits = name.digits if name.is_dated else same_width(name.number, old["digits"])
        after = model[old.end("digits") : old.end()] if old["gap"] else ": "
        return model[: old.start("digits")] + digits + after
    return ""


def _with_number(source: Source, name: RecordName) -> Source:
    for field in reversed(source.fields):
        old = re.search(r"[0-9]+|NUMBER|N{3,}|X{3,}", field.value)
        if field.name in NUMBER_NAMES and old and name.number is not None:
            digits = same_width(name.number, old[0]) if old[0].isdigit() else name.digits
            source = with_value(source, field, field.value.replace(old[0], digits, 1))
    return source


def _with_status(source: Source, log: AdrLog) -> Source:
    fields = [field for field in source.fields if field.name in STATUS_NAMES]
    if not fields:
        status = in_usual_case("proposed", log, "proposed" if source.front_matter_end else "")
        return with_field(source, "Status", status, usual_notation(log))
    model = status_field(source.fields)
    status = in_usual_case("proposed", log, model.text if model and model.text != "STATUS" else "")
    in_section = [field for field in fields if field.notation == "section"]
    for field in reversed(fields):
        if field in in_section[1:]:  # The template's other choices, or its advice.
            gap = not source.line(field.line - 1).strip()
            source = source.spliced(field.line - 1 - gap, field.line, [])
        else:
            source = with_value(source, field, status)
    return source


def _with_date(source: Source, date: str, log: AdrLog) -> Source:
    fields = [field for field in source.fields if field.name in DATE_NAMES]
    for field in reversed(fields):
        source = with_value(source, field, date)
    status = status_field(source.fields)
    usual = status.notation if status else usual_notation(log)
    return source if fields else with_field(source, "Date", date, usual)
