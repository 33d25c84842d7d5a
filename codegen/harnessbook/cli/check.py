"""`harnessbook check`."""

from pathlib import Path

import click

from harnessbook.cli.messages import emit, say
from harnessbook.cli.options import root_argument
from harnessbook.cli.progress import runs_bar


@click.command()
@root_argument
@click.option("--runs", "with_runs", is_flag=True, help="Also check each run.")
@click.option("--strict", is_flag=True, help="Exit 1 on warnings too.")
@click.option(
    "--format",
    "output_format",
    type=click.Choice(["text", "json", "github"]),
    default="text",
    show_default=True,
    help="`github` writes GitHub Actions annotations.",
)
def check(root: Path | None, with_runs: bool, strict: bool, output_format: str) -> None:
    """List what is wrong in the project at ROOT.

    Checks ADRs, links, schemas, agents and generated models, and exits 1 on errors. Runs are not
    in git, so they count only with --runs, and a laptop agrees with CI.

    \b
    Example:
      harnessbook check --strict --format github
    """
    from harnessbook.checking import check_project
    from harnessbook.checks import formats
    from harnessbook.sources.project import open_project

    project = open_project(root)
    findings = check_project(project, with_runs=with_runs, progress=runs_bar)
    if output_format == "github":
        emit(formats.as_annotations(findings, project.prefix))
    else:
        emit(formats.as_json(findings) if output_format == "json" else formats.as_text(findings))
    say(f"{formats.totals(findings)}.")
    failing = ("error", "warning") if strict else ("error",)
    if any(finding.severity in failing for finding in findings):
        raise SystemExit(1)
