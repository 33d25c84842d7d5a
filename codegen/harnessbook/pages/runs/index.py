"""The runs index. The newest runs are in the page; a script holds them all, for the filters."""

import json
from collections.abc import Sequence

from markupsafe import Markup

from harnessbook.core.wording import count
from harnessbook.links.documents import Linked
from harnessbook.links.nodes import Node
from harnessbook.links.paths import href
from harnessbook.pages.page import Page, Section
from harnessbook.pages.parts import join
from harnessbook.pages.runs import labels
from harnessbook.pages.runs.page import ReviewedRun
from harnessbook.pages.runs.trends import trends
from harnessbook.pages.templating import macros
from harnessbook.pages.writer import Writer
from harnessbook.review.plan import LEVELS
from harnessbook.review.record import RunRecord
from harnessbook.review.rules import BLOCKING_RULES

INDEX = "runs/index.html"
DATA = "assets/harnessbook/runs-data.js"
PAGE_SIZE = 100

_macros = macros("runs")


def index_entry(record: RunRecord, node: Node) -> str:
    """What the index's script knows of one run, as JSON."""
    entry = {**_facets(record), "text": _search_text(record), "html": _row(record, node, INDEX)}
    return json.dumps(entry, separators=(",", ":"))


def runs_index_page(runs: Sequence[ReviewedRun], linked: Linked) -> Page:
    writer = Writer(linked, INDEX)
    records = [run.record for run in runs]
    facets = [_facets(record) for record in records]
    entries = ",".join(run.index_entry for run in runs)
    writer.files[DATA] = f"window.harnessbookRuns = [{entries}];\n".encode()

    def choices(name: str) -> list[tuple[str, str]]:
        values = sorted({value for facet in facets for value in facet[name]}, key=_natural)
        names = BLOCKING_RULES if name == "reason" else {}
        return [(value, names.get(value, value.replace("_", " "))) for value in values]

    titles = {
        "verdict": "Verdict",
        "outcome": "Outcome",
        "risk": "Risk",
        "profile": "Profile",
        "reason": "Blocked by",
        "steer": "Steer attempts",
    }
    filters = [(name, title, choices(name)) for name, title in titles.items()]
    total = count(len(records), "run")
    shown = total if len(records) <= PAGE_SIZE else f"The newest {PAGE_SIZE} of {total}"
    listing = _macros.index(
        filters, shown, runs_table(records[:PAGE_SIZE], writer), writer.to(DATA), PAGE_SIZE
    )
    return writer.finish(
        "Runs", [Section("", "Runs", join([trends(records), listing]), 1, searchable=False)]
    )


def runs_table(records: Sequence[RunRecord], writer: Writer) -> Markup:
    """For the first of the catalog's runs."""
    pairs = zip(records, writer.catalog.runs, strict=False)
    return Markup(_macros.table([_row(record, node, writer.path) for record, node in pairs]))


def _row(record: RunRecord, node: Node, on_page: str) -> Markup:
    return Markup(_macros.row(record, href(on_page, node.page), labels))


def _facets(record: RunRecord) -> dict[str, list[str]]:
    """Each filter's values for this run. A filter that does not apply has none."""
    review, outcome = record["review"], record["outcome"]
    has_profile = bool(review["rounds"]) or review["profile_source"] != "guessed"
    return {
        "verdict": [record["verdict"]],
        "outcome": [labels.outcome_word(record)],
        "risk": [record["risk"]] if record["risk"] else [],
        "profile": [review["profile"]] if has_profile else [],
        "reason": sorted({reason["rule"] for reason in record["reasons"] if reason["blocks"]}),
        "steer": [str(outcome["steer_attempts"])] if outcome else [],
        "date": [record["time"][:10]] if record["time"] else [],
    }


def _search_text(record: RunRecord) -> str:
    names = (record["run_id"], record["plan_id"], record["task_id"], *record["planned_files"])
    return " ".join(filter(None, (record["task"][:1000], *names))).lower()


def _natural(value: str) -> tuple[int, str]:
    return (LEVELS.index(value) if value in LEVELS else len(value) if value.isdigit() else 0, value)
