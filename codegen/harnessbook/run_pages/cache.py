"""What a build keeps for the next: each finished run, and some memos."""

import hashlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from operator import methodcaller

from harnessbook.core.files import DISK_FAULT
from harnessbook.core.memo import Memo
from harnessbook.core.workers import spread_glances
from harnessbook.links.catalog import Catalog
from harnessbook.pages.packing import Packed
from harnessbook.review.record import RunRecord
from harnessbook.run_pages.maker import Made, Maker
from harnessbook.run_pages.setting import Setting
from harnessbook.run_pages.store import Store, discard_store
from harnessbook.run_records import RunJob

# Fewer are made in less time than a person notices.
FEWEST_CACHED = 20


class RunCache:
    """Builds that give one `name` share their work. With few `runs`, nothing is kept."""

    def __init__(self, name: str, runs: int) -> None:
        self._name, self._memos = name, f"{name}\0memos"
        self._store = Store(name) if runs >= FEWEST_CACHED else None

    def load(self, jobs: Iterable[RunJob], setting: Setting) -> dict[RunJob, Made]:
        """Those that are as they were, in a setting that is as it was."""
        if not self._store:
            return {}
        found, known = {}, [job for job in jobs if self._store.has(job.run_id)]
        fingerprints = spread_glances(methodcaller("fingerprint"), known)
        for job, fingerprint in zip(known, fingerprints, strict=True):
            if fingerprint and (entry := self._store.get(job.run_id)):
                key, made = entry
                if key == _key(fingerprint, setting, made):
                    found[job] = made
        return found

    def make(self, maker: Maker, job: RunJob, place: int) -> Made:
        """Where the run could be kept, its packed sections stay on disk."""
        made, kept = self._make(maker, job, place)
        return made._replace(packed=b"") if kept else made

    def packed(self, made: Made, job: RunJob, catalog: Catalog, place: int) -> Packed:
        """The sections of the page that `load` or `make` gave."""
        return Packed(
            made.digest,
            read=lambda: made.packed or self._attachment(job),
            anew=lambda: self._make(Maker(catalog), job, place)[0].packed,
        )

    def keep_only(self, jobs: Iterable[RunJob]) -> None:
        if self._store:
            self._store.keep_only(job.run_id for job in jobs)
        else:
            discard_store(self._name)
            discard_store(self._memos)

    @contextmanager
    def memo(self, subject: str) -> Iterator[Memo]:
        store = Store(self._memos) if self._store else None
        memo = Memo(store.get(subject) or {}) if store else Memo()
        yield memo
        if store and memo.now != memo.earlier:
            store.put(subject, memo.now)

    def _make(self, maker: Maker, job: RunJob, place: int) -> tuple[Made, bool]:
        # Before the run is read, so that a change meanwhile makes the entry stale.
        fingerprint = job.fingerprint() if self._store else None
        made = maker.make(job, place)
        if not (self._store and fingerprint and _was_read(made.run.record)):
            return made, False
        key = _key(fingerprint, maker.setting, made)
        return made, self._store.put(job.run_id, (key, made._replace(packed=b"")), made.packed)

    def _attachment(self, job: RunJob) -> bytes:
        return self._store.attachment(job.run_id) if self._store else b""


def _key(fingerprint: bytes, setting: Setting, made: Made) -> bytes:
    return hashlib.sha256(setting.key(made.stems) + fingerprint).digest()


def _was_read(record: RunRecord) -> bool:
    """A fault of the disk may pass without any change to the file."""
    return not any(DISK_FAULT in finding["message"] for finding in record["findings"])
