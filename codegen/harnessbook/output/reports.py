"""One run's report, in the format asked for."""

import json
import os
import re
from pathlib import Path

from harnessbook.core.errors import HarnessbookError
from harnessbook.core.writes import write_file
from harnessbook.review.record import RunRecord
from harnessbook.sources.project import Project

# How each format starts, so that an earlier report may be replaced.
_OUR_OPENING = re.compile(
    rb'(?:<!doctype html>\n)?<!-- harnessbook report -->|\{\n  "format": \d+,\n  "run_id": '
)


def render_report(record: RunRecord, project: Project, output_format: str) -> str:
    """Each format imports only what it needs, so that a gate in a script stays instant."""
    if output_format == "html":
        from harnessbook.output.html_report import html_report

        return html_report(record, project)
    if output_format == "markdown":
        from harnessbook.output.markdown_report import markdown_report

        return markdown_report(record)
    return json.dumps(record, indent=2, ensure_ascii=False) + "\n"


def write_report(text: str, path: Path, project: Project, run: Path) -> None:
    target = Path(os.path.realpath(path))
    if any(folder and target.is_relative_to(folder.resolve()) for folder in (run, project.runs)):
        raise HarnessbookError(
            f"{path} is in a run folder, which the harness reads; give -o another place."
        )
    if target.exists() and not target.is_file():
        path.write_bytes(text.encode())  # A device or a pipe cannot be replaced.
        return
    if target.exists() and target.stat().st_size:
        with target.open("rb") as file:
            if not _OUR_OPENING.match(file.read(100)):
                raise HarnessbookError(
                    f"{path} is not a harnessbook report; remove it, or give -o another name."
                )
    target.parent.mkdir(parents=True, exist_ok=True)
    write_file(target, text.encode())
