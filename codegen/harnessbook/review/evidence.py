"""Looks up a run's documents by kind."""

from collections.abc import Iterable

from harnessbook.core.documents import Json
from harnessbook.core.loose import as_list, as_mapping, at
from harnessbook.review.record import RunDocument
from harnessbook.sources.run_files import BRIEF_SECTIONS


class Evidence:
    def __init__(self, documents: Iterable[RunDocument]) -> None:
        self._by_kind: dict[str | None, list[RunDocument]] = {}
        for document in documents:
            self._by_kind.setdefault(document["kind"], []).append(document)

    def every(self, *kinds: str) -> list[RunDocument]:
        """Each kind's documents, in the order of their rounds."""
        return [document for kind in kinds for document in self._by_kind.get(kind, ())]

    def latest(self, kind: str) -> RunDocument | None:
        documents = self._by_kind.get(kind)
        return documents[-1] if documents else None

    def has(self, *kinds: str) -> bool:
        return any(kind in self._by_kind for kind in kinds)

    def content(self, kind: str) -> dict[str, Json]:
        """Empty where the file is absent or unreadable."""
        return as_mapping(at(self.latest(kind), "content"))

    def current(self, kind: str) -> dict[str, Json]:
        """As `content`, and also empty where the file is stale."""
        return {} if at(self.latest(kind), "stale") else self.content(kind)

    def path(self, kind: str) -> str | None:
        document = self.latest(kind)
        return document["path"] if document else None

    def research(self, kind: str) -> tuple[RunDocument, dict[str, Json]] | None:
        """A research document from its own file, else the research brief's copy."""
        if document := self.latest(kind):
            return document, as_mapping(document["content"])
        brief = self.latest("research-brief")
        copy = as_mapping(at(brief, "content", BRIEF_SECTIONS.get(kind, kind)))
        return (brief, copy) if brief and copy else None

    def debate_events(self, kind: str) -> list[Json]:
        """The payloads of one kind of event in the debate log."""
        events = as_list(at(self.latest("debate-log"), "content"))
        return [at(event, "payload") for event in events if at(event, "kind") == kind]
