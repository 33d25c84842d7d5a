"""`harnessbook report`."""

from pathlib import Path

import click

from harnessbook.cli.messages import emit, say
from harnessbook.cli.options import complete_runs, root_option

_SUFFIXES = {".html": "html", ".htm": "html", ".json": "json"}


@click.command()
@click.argument("run", shell_complete=complete_runs)
@click.option(
    "--format",
    "output_format",
    type=click.Choice(["markdown", "html", "json"]),
    help="A pull-request comment, the run's page as one file, or the run record.  "
    "[default: by FILE's extension, else markdown]",
)
@click.option(
    "-o",
    "--output",
    metavar="FILE",
    type=click.Path(path_type=Path, dir_okay=False),
    help="Write to FILE and not to standard output.",
)
@click.option("--strict", is_flag=True, help="Exit 1 unless the plan is ready.")
@root_option
def report(
    run: str, output_format: str | None, output: Path | None, strict: bool, root: Path | None
) -> None:
    """Review one run. RUN is its folder, its id or `latest`.

    Both gates are recomputed, and secrets are masked.

    \b
    Example:
      harnessbook report latest -o review.html
    """
    from harnessbook.output.reports import render_report, write_report
    from harnessbook.run_records import judge_folder, locate_run
    from harnessbook.sources.project import open_project

    project, folder = locate_run(open_project(root), run)
    record = judge_folder(project, folder)
    by_name = _SUFFIXES.get(output.suffix.lower()) if output else None
    output_format = output_format or by_name or "markdown"
    text = render_report(record, project, output_format)
    if output:
        write_report(text, output, project, folder)
        say(f"Wrote the {output_format} report to {output}")
    else:
        emit(text)
    if strict and record["verdict"] != "ready":
        for reason in record["reasons"]:
            say(" ".join(reason["message"].split()))
        say(f"The plan's verdict is {record['verdict']}.")
        raise SystemExit(1)
