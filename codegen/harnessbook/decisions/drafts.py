"""Drafts a record's text from a run's documents, which are masked already."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from harnessbook.core.documents import Json
from harnessbook.core.errors import HarnessbookError
from harnessbook.core.loose import as_list, as_text, at
from harnessbook.decisions.source import Source
from harnessbook.sources.adr_fields import (
    DATE_NAMES,
    STATUS_NAMES,
    field_name,
    holds_fields,
    title_heading,
)
from harnessbook.sources.adr_names import split_name
from harnessbook.sources.adr_records import read_record

# The heading to add, and the headings that already serve.
_PLACES = {
    "Context": re.compile(r"context\b.*|background|problem(?: statement)?"),
    "Decision": re.compile(r"decision(?: outcome)?"),
    "Alternatives": re.compile(r"(?:considered )?(?:options|alternatives)(?: considered)?"),
}
_CODE_OR_MARKUP = re.compile(r"(?<!`)(`{1,8}+)[^`]*+\1(?!`)|\\.|(?P<markup><(?!https?://)|!(?=\[))")


@dataclass(frozen=True)
class Draft:
    """Lines for the form's own `sections`, or else a `body` that brings its own headings."""

    title: str
    citation: str
    sections: Mapping[str, Sequence[str]]
    body: Sequence[str] = ()


def draft_from_run(run_id: str, task: str, documents: Sequence[tuple[str | None, Json]]) -> Draft:
    """`documents` are the run's, each with its kind."""
    citation = f"Drafted from run `{' '.join(run_id.replace('`', ' ').split())}`."
    context = [_paragraph(task)] if task.strip() else []
    for _, content in documents:
        if written := as_text(at(content, "adr_draft")).strip():
            return _from_adr_draft(written, task, citation, context)
    hypotheses = [content for kind, content in documents if kind == "hypothesis"]
    hypotheses += [at(content, "hypothesis") for _, content in documents]
    for hypothesis in hypotheses:
        if as_text(at(hypothesis, "primary", "claim")).strip():
            sections = {
                "Context": context,
                "Decision": list(_decision(hypothesis["primary"])),
                "Alternatives": list(_alternatives(hypothesis)),
            }
            return Draft(task, citation, sections)
    raise HarnessbookError(f"Run {run_id} has no ADR draft and no hypothesis to draft from.")


def with_draft(form: Source, draft: Draft) -> Source:
    if draft.body:
        return _without_body(form).with_block_at_end(
            [*draft.body, "", "## Source", "", draft.citation]
        )
    written = 0  # The heading of the section filled last.
    for label, pattern in _PLACES.items():
        lines = list(draft.sections.get(label, ()))
        if label == "Context":
            lines += [*[""] * bool(lines), draft.citation]
        if not lines:
            continue
        title = title_heading(form.markdown)
        headings = (h for h in form.markdown.headings if h is not title)
        if heading := next((h for h in headings if pattern.fullmatch(field_name(h.text))), None):
            start = written = form.heading_end(heading)
            form = form.spliced(start, form.section_end(start), []).with_block(start, lines)
        else:
            end = form.section_end(written or len(form.lines))
            form, written = form.with_block(end, [f"## {label}", "", *lines]), end + 2
    return form


def _from_adr_draft(text: str, task: str, citation: str, context: Sequence[str]) -> Draft:
    """The draft's own title, status and date go: the log gives those."""
    source = Source.of(text.encode())
    markdown = source.markdown
    heading = markdown.title and title_heading(markdown)
    title = read_record("", split_name(""), markdown).title if heading else ""
    dropped = {*range(1, source.front_matter_end + 1)}
    dropped |= {f.line for f in source.fields if f.name in (*STATUS_NAMES, *DATE_NAMES)}
    for one in markdown.headings:
        if one is heading or holds_fields(one):
            dropped |= {*range(one.line, source.heading_end(one) + 1)}
    lines: list[str] = []
    for number, line in enumerate(source.lines, 1):
        if number in source.code_lines:
            lines.append(line)
        elif number not in dropped and (line.strip() or (lines and lines[-1].strip())):
            lines.append(_inert(line))
    while lines and not lines[-1].strip():
        lines.pop()
    title = re.sub(r"^ADR[ -]?[NX]{2,}\W++", "", title) or task
    if any(one.line not in dropped for one in markdown.headings):
        # Text above the first heading would join the form's status section.
        opening = [] if lines[0].startswith("#") else ["## Summary", ""]
        return Draft(title, citation, {}, [*opening, *lines])
    return Draft(title, citation, {"Context": context, "Decision": lines})


def _without_body(form: Source) -> Source:
    title = title_heading(form.markdown)
    for heading in reversed(form.markdown.headings):
        if heading.line != (title and title.line) and not holds_fields(heading):
            after = form.section_end(heading.line - 1) if heading.line > 1 else 0
            form = form.spliced(after, form.section_end(heading.line), [])
    return form


def _decision(primary: Json) -> Iterator[str]:
    yield _paragraph(as_text(primary["claim"]))
    labels = {"mechanism": "Why it works", "prediction": "Expected", "experiment": "Test"}
    details = [
        f"- {label}: {_paragraph(text)}"
        for key, label in labels.items()
        if (text := as_text(primary.get(key)).strip())
    ]
    yield from ["", *details] if details else ()


def _alternatives(hypothesis: Json) -> Iterator[str]:
    for alternative in as_list(at(hypothesis, "alternatives")):
        claim = as_text(at(alternative, "claim") or alternative)
        bet = as_text(at(alternative, "key_bet")).strip()
        yield f"- {_paragraph(claim)}" + (f" The bet: {_paragraph(bet)}" if bet else "")


def _paragraph(text: str) -> str:
    """One line that opens no heading, fence or other block."""
    line = " ".join(text.split())
    return re.sub(r"^(?:[#>+=|-]|`(?=``)|~(?=~~))", r"\\\g<0>", _inert(line))


def _inert(line: str) -> str:
    """A model wrote it, so its HTML and images are shown as typed."""
    return _CODE_OR_MARKUP.sub(_escaped, line)


def _escaped(found: re.Match[str]) -> str:
    return {"<": r"\<", "!": "!\\"}[found["markup"]] if found["markup"] else found[0]
