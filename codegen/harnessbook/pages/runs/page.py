"""The review page of one run, made from its record alone."""

from typing import NamedTuple

from harnessbook.core.wording import shorten
from harnessbook.pages.page import Page
from harnessbook.pages.runs.debate import debate_section
from harnessbook.pages.runs.execution import execution_section, proposals_section
from harnessbook.pages.runs.files import files_section, findings_section
from harnessbook.pages.runs.labels import title_of
from harnessbook.pages.runs.opening import objections_section, opening_section
from harnessbook.pages.runs.plan import plan_sections
from harnessbook.pages.runs.research import research_section
from harnessbook.pages.runs.traceability import traceability_section
from harnessbook.pages.runs.view import RunView
from harnessbook.pages.writer import Writer
from harnessbook.review.record import RunRecord


class ReviewedRun(NamedTuple):
    """The record lacks its documents and objections, which only its own page needs."""

    record: RunRecord
    page: Page
    index_entry: str


def run_page(record: RunRecord, writer: Writer) -> Page:
    view = RunView(record, writer)
    title = title_of(record)
    sections = [
        opening_section(view, title),
        objections_section(view),
        *plan_sections(view),
        traceability_section(view),
        research_section(view),
        proposals_section(view),
        debate_section(view),
        execution_section(view),
        findings_section(view),
        files_section(view),
    ]
    summary = f"Run {record['run_id']} · {record['verdict']} · {shorten(record['task'], 200)}"
    return writer.finish(title, filter(None, sections), summary)
