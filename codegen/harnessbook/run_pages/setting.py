"""What a run's record and page take from the project, besides the names that the page looks up."""

from collections.abc import Iterable
from functools import cache

from harnessbook.core.digests import digest
from harnessbook.review.contracts import Contracts
from harnessbook.sources.content import Content
from harnessbook.sources.run_files import STAGES


class Setting:
    def __init__(self, content: Content) -> None:
        project, practice_map = content.project, content.practice_map
        contracts = Contracts(content.schemas)
        self._schema = cache(lambda stem: digest(stem, contracts.sources(stem)))
        self._shared = digest(
            project.repo_url,
            project.prefix,
            practice_map and [practice_map.anchor_of(s.command, s.clue) for s in STAGES.values()],
        )

    def key(self, stems: Iterable[str]) -> bytes:
        """For a run whose judging asked about the schemas with these `stems`."""
        return b"".join([self._shared, *map(self._schema, stems)])
