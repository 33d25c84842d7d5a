"""`harnessbook adr` and its commands."""

from __future__ import annotations

import datetime
import os
from typing import TYPE_CHECKING

import click

from harnessbook.cli.adr_place import Place, add_place_options, pass_place, say_changed
from harnessbook.cli.messages import emit, emit_lines, say
from harnessbook.cli.options import complete_runs

if TYPE_CHECKING:
    from harnessbook.decisions.drafts import Draft
    from harnessbook.sources.project import Project


@click.group()
def adr() -> None:
    """Keep the log of architecture decision records.

    An edit keeps each record's notation and all its other bytes, and changes all of its files or
    none. A record is named by its number or its file name. --dir and --root may also follow
    COMMAND.

    \b
    Example:
      harnessbook adr --dir doc/adr list
    """


@adr.command()
@click.argument("title", nargs=-1)
@click.option("--supersedes", metavar="REF", multiple=True, help="A record that this one replaces.")
@click.option("--amends", metavar="REF", multiple=True, help="A record that this one changes.")
@click.option(
    "--from-run",
    metavar="RUN",
    shell_complete=complete_runs,
    help="Draft it from a run: a folder, an id or `latest`.",
)
@click.option(
    "--date",
    metavar="YYYY-MM-DD",
    type=click.DateTime(["%Y-%m-%d"]),
    help="The record's date.  [default: today]",
)
@pass_place
def new(
    place: Place,
    title: tuple[str, ...],
    supersedes: tuple[str, ...],
    amends: tuple[str, ...],
    from_run: str | None,
    date: datetime.datetime | None,
) -> None:
    """Add a proposed record, and print its path.

    It follows the log's template, or else its latest record. A project without a log gets one.
    With --from-run, TITLE defaults to that of the run's ADR draft, or else to the run's task.

    \b
    Example:
      harnessbook adr new "Queue writes in Postgres" --supersedes 12
    """
    from harnessbook.core.wording import shorten
    from harnessbook.decisions.creation import create_record
    from harnessbook.decisions.index import add_index, update_index
    from harnessbook.decisions.relations import AMENDS, SUPERSEDES, relate
    from harnessbook.decisions.workspace import editing

    project, folder = place.locate(may_start=True)
    draft = _draft(project, from_run) if from_run else None
    words = " ".join(title) or (shorten(draft.title, 100).rstrip(".") if draft else "")
    day = (date or datetime.datetime.now()).date().isoformat()
    in_harness = bool(project.harness and folder.is_relative_to(project.harness))
    with editing(folder, project.root) as workspace:
        earlier = [(SUPERSEDES, workspace.find(reference)) for reference in supersedes]
        earlier += [(AMENDS, workspace.find(reference)) for reference in amends]
        starts_the_log = not (workspace.log.records or workspace.log.other_files)
        record = create_record(workspace, words, day, draft, in_harness=in_harness)
        for wording, other in earlier:
            relate(workspace, record, wording, other)
        (add_index if starts_the_log else update_index)(workspace)
    say_changed([path for path in workspace.changed if path != record.path])
    # Not masked: it is for opening the file.
    emit(f"{os.path.relpath(project.root / record.path)}\n")


@adr.command("list")
@click.option(
    "--status",
    "statuses",
    metavar="STATUS",
    multiple=True,
    help="Only records with this status; `none` for those without. May be repeated.",
)
@click.option(
    "--format",
    "form",
    type=click.Choice(["text", "json"]),
    default="text",
    show_default=True,
    help="JSON adds paths and all relations.",
)
@pass_place
def list_records(place: Place, statuses: tuple[str, ...], form: str) -> None:
    """List the records, in number order.

    \b
    Example:
      harnessbook adr list --status proposed
    """
    from harnessbook.decisions.listing import as_json, as_lines, list_entries
    from harnessbook.sources.adrs import read_adr_log

    project, folder = place.locate()
    log = read_adr_log(folder, project.root)
    for finding in log.findings:
        say(f"{finding.place}: {finding.message}")
    entries = list_entries(log, statuses)
    if form == "json":
        emit(f"{as_json(entries)}\n")
    elif entries:
        emit_lines(*as_lines(entries, log))
    else:
        say("No record has that status." if log.records else "The log has no records.")


@adr.command()
@click.argument("reference", metavar="REF")
@click.argument("words", metavar="STATUS", nargs=-1, required=True)
@click.option("--force", is_flag=True, help="Write a status that is not a usual one.")
@pass_place
def status(place: Place, reference: str, words: tuple[str, ...], force: bool) -> None:
    """Set a record's status.

    \b
    Example:
      harnessbook adr status 14 accepted
    """
    from harnessbook.decisions.statuses import refuse_unusual_status, set_status

    with place.editing("the record has that status") as workspace:
        record = workspace.find(reference)
        if not force:
            refuse_unusual_status(" ".join(words), workspace.log)
        set_status(workspace, record, " ".join(words))


@adr.command()
@click.argument("old")
@click.argument("new")
@pass_place
def supersede(place: Place, old: str, new: str) -> None:
    """Mark OLD as superseded by NEW, in both records.

    \b
    Example:
      harnessbook adr supersede 12 14
    """
    from harnessbook.decisions.relations import SUPERSEDES, relate

    with place.editing("both records say so") as workspace:
        earlier, later = workspace.find(old), workspace.find(new)
        relate(workspace, later, SUPERSEDES, earlier)


@adr.command()
@click.argument("first", metavar="A")
@click.argument("relation")
@click.argument("second", metavar="B")
@click.option("--reverse", metavar="WORDS", help="What B says of A, for a relation of your own.")
@pass_place
def link(place: Place, first: str, relation: str, second: str, reverse: str | None) -> None:
    """State how A relates to B, in both records.

    RELATION is amends, supersedes, partly-supersedes, clarifies, extends, refines or relates-to,
    or the reverse of one, such as amended-by.

    \b
    Example:
      harnessbook adr link 14 amends 9
    """
    from harnessbook.decisions.relations import link as link_records

    with place.editing("both records say so") as workspace:
        link_records(workspace, workspace.find(first), relation, workspace.find(second), reverse)


@adr.command()
@click.argument("reference", metavar="[REF]", required=False)
@click.option(
    "--to",
    metavar="NUMBER",
    type=click.IntRange(1, 9_999_999),
    help="A free number.  [default: the next]",
)
@pass_place
def renumber(place: Place, reference: str | None, to: int | None) -> None:
    """Give a record a free number, and mend the links to it.

    Without REF, the newer records of every shared number move. Mentions that are not links are
    listed for you to decide.

    \b
    Example:
      harnessbook adr renumber 0014-queue-writes.md
    """
    from harnessbook.core.wording import count
    from harnessbook.decisions import renumbering
    from harnessbook.decisions.workspace import editing

    project, folder = place.locate()
    with editing(folder, project.root) as workspace:
        records = renumbering.records_to_move(workspace, reference)
        moves, leftovers = renumbering.renumber(workspace, project, records, to)
    if not moves:
        say("Nothing changed: no two records share a number.")
    for move in moves:
        emit_lines(f"{move.old_place} -> {move.new_place}")
    say_changed([path for path in workspace.changed if (project.root / path).exists()])
    if leftovers:
        say(f"Check {count(len(leftovers), 'mention')} of an old number by hand:")
    for leftover in leftovers:
        emit_lines(f"{leftover.path}:{leftover.line}: {leftover.text}")


@adr.command()
@click.option("--check", is_flag=True, help="Write nothing; exit 1 if the index is out of date.")
@click.option("--titles", is_flag=True, help="Replace reworded titles with the records' own.")
@pass_place
def index(place: Place, check: bool, titles: bool) -> None:
    """Bring the index in the log's README up to date.

    The prose around it, and rows that are right, stay as they are. A log without an index gets one.

    \b
    Example:
      harnessbook adr index --check
    """
    from harnessbook.decisions.index import refresh_index
    from harnessbook.decisions.workspace import Workspace

    if not check:
        with place.editing("the index is up to date") as workspace:
            refresh_index(workspace, titles=titles)
        return
    project, folder = place.locate()
    workspace = Workspace(folder, project.root)
    fault = "is out of date" if workspace.log.index else "has no index"
    refresh_index(workspace, titles=titles)
    for path in workspace.changed:
        say(f"{path} {fault}; run this again without --check.")
        raise SystemExit(1)
    say("The index is up to date.")


def _draft(project: Project, run: str) -> Draft:
    from harnessbook.decisions.drafts import draft_from_run
    from harnessbook.run_records import judge_run

    record = judge_run(project, run)
    documents = [(document["kind"], document["content"]) for document in record["documents"]]
    return draft_from_run(record["run_id"], record["task"], documents)


add_place_options(adr)
