"""Makes one run's page, and notes all that the page depends on besides the run's own files."""

import hashlib
from collections.abc import Sequence
from typing import NamedTuple

from harnessbook.links.catalog import Catalog
from harnessbook.links.documents import Linked
from harnessbook.links.nodes import Node
from harnessbook.pages.runs.page import ReviewedRun, run_page
from harnessbook.pages.writer import Writer
from harnessbook.review.contracts import Contracts
from harnessbook.review.record import RunHeading
from harnessbook.run_records import RunJob
from harnessbook.sources.content import Content

_SEPARATOR = "\0"  # Masking leaves none in users' text.


class Made(NamedTuple):
    """`sought` are the names that the page looked up, and `found` a digest of what they meant."""

    run: ReviewedRun
    setting: bytes
    sought: str
    found: bytes

    def fits(self, catalog: Catalog, node: Node) -> bool:
        """Whether making the page again, as `node` of `catalog`, would give the same one."""
        return self.found == _meanings(self.sought, catalog, node)


class Maker:
    """`headings` are those of all the site's runs."""

    def __init__(self, content: Content, headings: Sequence[RunHeading]) -> None:
        self._linked = Linked(Catalog(content, headings))
        self._contracts = Contracts(content.schemas)
        self._setting = setting_of(content)

    def make(self, job: RunJob, heading_index: int) -> Made:
        catalog = self._linked.catalog
        record, node = job.record(self._contracts), catalog.runs[heading_index]
        writer = Writer(self._linked, node)
        page = run_page(record, writer).pack()
        record["documents"], record["objections"] = [], []
        sought = _SEPARATOR.join(sorted(writer.local.sought))
        found = _meanings(sought, catalog, node)
        return Made(ReviewedRun(record, page), self._setting, sought, found)


def setting_of(content: Content) -> bytes:
    """A digest of what every run's record and page take from the project, mentions apart."""
    project, schemas, practice_map = content.project, content.schemas, content.practice_map
    facts = (
        project.repo_url,
        project.prefix,
        schemas and [(each.name, each.path, each.document.text) for each in schemas.schemas],
        practice_map
        and [
            (command.name, command.anchor, [(step.text, step.anchor) for step in command.steps])
            for command in practice_map.commands
        ],
    )
    return hashlib.sha256(ascii(facts).encode()).digest()


def _meanings(sought: str, catalog: Catalog, own: Node) -> bytes:
    meanings = catalog.names.meanings(sought.split(_SEPARATOR), own)
    return hashlib.sha256(ascii((own.page, meanings)).encode()).digest()
