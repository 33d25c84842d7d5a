"""Makes one run's page, and notes all that the page depends on besides the run's own files."""

import hashlib
from dataclasses import replace
from typing import NamedTuple

from harnessbook.links.catalog import Catalog
from harnessbook.links.documents import Linked
from harnessbook.links.nodes import Node
from harnessbook.pages.packing import digest_of, pack
from harnessbook.pages.runs.index import index_entry
from harnessbook.pages.runs.page import ReviewedRun, run_page
from harnessbook.pages.writer import Writer
from harnessbook.review.contracts import Contracts
from harnessbook.run_pages.setting import Setting
from harnessbook.run_records import RunJob

_SEPARATOR = "\0"  # Masking leaves none in users' text.


class Made(NamedTuple):
    """`sought` are the names that the page looked up, and `found` a digest of what they meant.

    `stems` are of the schemas that the record depends on.

    The page's sections are `packed`, unless the cache holds them under `digest`.
    """

    run: ReviewedRun
    stems: tuple[str, ...]
    sought: str
    found: bytes
    digest: bytes
    packed: bytes

    def fits(self, catalog: Catalog, node: Node) -> bool:
        """Whether making the page again, as `node` of `catalog`, would give the same one."""
        return self.found == _meanings(self.sought, catalog, node)


class Maker:
    def __init__(self, catalog: Catalog) -> None:
        self._linked = Linked(catalog)
        self._contracts = Contracts(catalog.content.schemas)
        self.setting = Setting(catalog.content)

    def make(self, job: RunJob, place: int) -> Made:
        """`place` is the run's among those of the catalog."""
        catalog = self._linked.catalog
        self._contracts.consulted.clear()
        record, node = job.record(self._contracts), catalog.runs[place]
        writer = Writer(self._linked, node)
        page = run_page(record, writer)
        packed = pack(page.parts())
        record["documents"], record["objections"] = [], []
        run = ReviewedRun(record, replace(page, sections=()), index_entry(record, node))
        sought = _SEPARATOR.join(writer.local.sought)
        stems, found = tuple(sorted(self._contracts.consulted)), _meanings(sought, catalog, node)
        return Made(run, stems, sought, found, digest_of(packed), packed)


def _meanings(sought: str, catalog: Catalog, own: Node) -> bytes:
    meanings = catalog.names.meanings(sought.split(_SEPARATOR), own)
    return hashlib.sha256(f"{own.page}{meanings}".encode()).digest()
