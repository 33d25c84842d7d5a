"""What in a project a schema change touches: its stored runs, and the ADRs that cite the schema."""

import posixpath
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from harnessbook.contracts.diff.changes import Change, SchemaChanges
from harnessbook.core.documents import Json, Location
from harnessbook.core.masking import mask_text
from harnessbook.core.validation import Violation, field_path
from harnessbook.core.workers import Progress, quietly, spread
from harnessbook.sources.adrs import read_adr_log
from harnessbook.sources.project import Project
from harnessbook.sources.run_files import ALSO_GOVERNS, BRIEF_SECTIONS, BY_KIND, RunFile
from harnessbook.sources.runs import RunSource, list_run, read_run, run_folders


@dataclass(frozen=True)
class AffectedFile:
    """A run's file that was valid and would not be. `places` are where it would fail."""

    run_id: str
    path: str
    line: int | None
    schema: str
    message: str
    places: tuple[Location, ...]


def affected_files(
    schemas: list[SchemaChanges], runs: Path, root: Path, progress: Progress = quietly
) -> list[AffectedFile]:
    """The files of the runs in `runs`, which is in `root`."""
    at_risk = {one.old.schema.stem.lower(): one for one in schemas if one.old and one.may_break}
    folders = run_folders(runs) if at_risk else []
    found = spread(partial(_affected_in, at_risk, root), folders, progress)
    return [file for files in found for file in files]


def _affected_in(at_risk: dict[str, SchemaChanges], root: Path, folder: Path) -> list[AffectedFile]:
    def may_break(file: RunFile) -> bool:
        return any(stem in at_risk for stem, _ in _governing(file))

    run, found = read_run(list_run(folder, root), root, at_risk, may_break), []
    for source in run.sources:
        for stem, prefix, value in _governed(source):
            entry = at_risk.get(stem)
            if entry and source.document and (violations := _new_violations(entry, value)):
                location = (*prefix, *violations[0].location)
                subject = f"`{field_path(location)}`" if location else "The file"
                affected = AffectedFile(
                    run_id=mask_text(run.id),
                    path=mask_text(posixpath.normpath(f"{run.path}/{source.path}")),
                    line=source.document.line_of(location),
                    schema=entry.name,
                    message=mask_text(f"{subject} {violations[0].message}."),
                    places=tuple(violation.location for violation in violations),
                )
                found.append(affected)
    return found


def with_evidence(entry: SchemaChanges, affected: list[AffectedFile]) -> SchemaChanges:
    """A stored run that fails makes a breaking change of one that was in doubt, or so in theory."""
    places = [place for file in affected if file.schema == entry.name for place in file.places]
    if not places or entry.old is None or entry.new is None:
        return entry
    suspects = [one for one in entry.changes if one.in_theory or one.kind == "unknown"]
    shown = [one for one in suspects if any(_concerns(one, place) for place in places)]
    if not shown and entry.status != "breaking":
        shown = suspects
    changes = [_proved(one) if one in shown else one for one in entry.changes]
    return replace(entry, changes=changes)


def with_citations(schemas: list[SchemaChanges], project: Project) -> list[SchemaChanges]:
    """An ADR cites a schema by its file name, or by a title that is no everyday word."""
    if project.adrs is None or not any(entry.changes_rules for entry in schemas):
        return schemas
    records = read_adr_log(project.adrs, project.root).records

    def citing(entry: SchemaChanges) -> list[tuple[str, str]]:
        sides = [side.schema for side in (entry.old, entry.new) if side]
        names = {schema.name.rpartition("/")[2] for schema in sides}
        names |= {s.title for s in sides if s.title and re.search("[a-z][A-Z]", s.title)}
        pattern = re.compile(rf"(?<![\w-])({'|'.join(map(re.escape, sorted(names)))})(?![\w-])")
        cited = (record for record in records if names and pattern.search(record.markdown.text))
        return [(mask_text(record.path), mask_text(record.title)) for record in cited]

    return [replace(one, adrs=citing(one)) if one.changes_rules else one for one in schemas]


def _governing(file: RunFile) -> Iterator[tuple[str, str | None]]:
    """Each schema that may govern the file, or its section under a key."""
    if file.schema:
        yield file.schema, None
    for stem in (stem for stem, governed in ALSO_GOVERNS.items() if governed == file.kind):
        yield stem, None  # An older form of the file, if the old schema accepts it.
    for section, key in BRIEF_SECTIONS.items() if file.kind == "research-brief" else ():
        if schema := BY_KIND[section].schema:
            yield schema, key


def _governed(source: RunSource) -> Iterator[tuple[str, Location, Json]]:
    if source.file and source.document:
        value = source.document.value
        for stem, key in _governing(source.file):
            if key is None:
                yield stem, (), value
            elif key in value:
                yield stem, (key,), value[key]


def _new_violations(entry: SchemaChanges, value: Json) -> list[Violation]:
    if entry.old is None or not entry.old.accepts(value):
        return []
    if entry.new is None:
        return [Violation((), "has no schema any more")] if entry.status == "breaking" else []
    validator = entry.new.folder.validator(entry.new.schema)
    return validator.violations(value) if validator else []


def _concerns(change: Change, place: Location) -> bool:
    failing = re.sub(r"\[\d+\]", "[]", field_path(place))
    return (
        bool(change.field) and re.match(rf"{re.escape(change.field)}($|[.\[])", failing) is not None
    )


def _proved(change: Change) -> Change:
    message = f"{change.message.removesuffix('.')}, and a stored run does not meet it."
    return replace(change, kind="breaking", message=message, in_theory=False)
