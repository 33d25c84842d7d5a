"""Everything that a project publishes, but for its runs."""

from dataclasses import dataclass

from harnessbook.core.errors import HarnessbookError
from harnessbook.core.findings import Finding
from harnessbook.sources.adrs import AdrLog, read_adr_log
from harnessbook.sources.agents import Agent, Manifest, read_manifest
from harnessbook.sources.docs import Doc, find_docs, read_doc
from harnessbook.sources.practice_map import PracticeMap, read_practice_map
from harnessbook.sources.project import Project
from harnessbook.sources.schemas import SchemaFolder, read_schemas
from harnessbook.sources.settings import Settings, read_settings


@dataclass(frozen=True)
class Content:
    """A part that the project lacks is None. `docs` are the remaining Markdown files."""

    project: Project
    adrs: AdrLog | None
    schemas: SchemaFolder | None
    manifest: Manifest | None
    practice_map: PracticeMap | None
    settings: Settings | None
    docs: tuple[Doc, ...]

    def __reduce__(self) -> tuple[object, ...]:
        """Another process reads the project sooner than it would unpickle it."""
        return read_content, (self.project,)

    @property
    def agents(self) -> tuple[Agent, ...]:
        return self.manifest.agents if self.manifest else ()

    def require_something(self, to_do: str, *, besides: bool) -> None:
        """`besides` says that the project has runs."""
        records = self.adrs and self.adrs.records
        schemas = self.schemas and self.schemas.schemas
        others = self.agents or self.practice_map or self.settings or self.docs
        if not (besides or records or schemas or others or self.faults):
            raise HarnessbookError(
                f"There is nothing to {to_do} in {self.project.root}: "
                "it has no .pi/harness, no JSON Schemas in schemas/ and no ADR log."
            )

    @property
    def faults(self) -> list[Finding]:
        """What went wrong in reading."""
        parts = (self.adrs, self.schemas, self.manifest, self.settings)
        docs = [*self.docs, *([self.practice_map.doc] if self.practice_map else [])]
        return [
            *(finding for part in parts if part for finding in part.findings),
            *(doc.fault for doc in docs if doc.fault),
        ]


def read_content(project: Project) -> Content:
    root = project.root
    adrs = read_adr_log(project.adrs, root) if project.adrs else None
    manifest = read_manifest(project.agents_manifest, project) if project.agents_manifest else None
    template, practice_map = project.settings_template, project.practice_map

    paths = {*find_docs(project), *(root / name for name in (adrs.other_files if adrs else ()))}
    paths -= {practice_map, *(root / record.path for record in (adrs.records if adrs else ()))}
    paths -= {root / agent.doc.path for agent in (manifest.agents if manifest else ()) if agent.doc}
    return Content(
        project,
        adrs,
        read_schemas(project.schemas, root) if project.schemas else None,
        manifest,
        read_practice_map(read_doc(practice_map, project)) if practice_map else None,
        read_settings(template, project) if template else None,
        tuple(read_doc(path, project) for path in sorted(paths, key=str)),
    )
