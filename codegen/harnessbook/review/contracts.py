"""Chooses the schema that each run file is held to."""

from dataclasses import dataclass, field
from functools import cached_property

from harnessbook.core.documents import Json
from harnessbook.core.findings import Severity
from harnessbook.core.validation import Validator
from harnessbook.sources.schemas import Schema, SchemaFolder, builtin_schemas


@dataclass(frozen=True)
class Contract:
    validator: Validator
    severity: Severity


@dataclass(frozen=True)
class Contracts:
    """Breaking the project's own schema is an error. Where ours stands in, it is a warning.

    `consulted` gathers the stems that were asked about, so that a cache knows which ones matter.
    """

    own: SchemaFolder | None
    consulted: set[str] = field(default_factory=set)

    def __contains__(self, stem: object) -> bool:
        """Whether the project has a schema of its own by this stem."""
        self.consulted.add(str(stem))
        return stem in self._own_stems

    def sources(self, stem: str) -> dict[str, Json] | None:
        """All of the project that decides this contract. None if it has no such schema."""
        schema = self._own_stems.get(stem)
        return self.own.sources(schema) if self.own and schema else None

    @cached_property
    def _own_stems(self) -> dict[str, Schema]:
        return _by_stem(self.own)

    @cached_property
    def _fallback_stems(self) -> dict[str, Schema]:
        return _by_stem(builtin_schemas())

    def get(self, stem: str) -> Contract | None:
        if stem in self and self.own and (own := self.own.validator(self._own_stems[stem])):
            return Contract(own, "error")
        schema = self._fallback_stems.get(stem)
        validator = builtin_schemas().validator(schema) if schema else None
        return Contract(validator, "warning") if validator else None


def _by_stem(folder: SchemaFolder | None) -> dict[str, Schema]:
    return {schema.stem.lower(): schema for schema in folder.schemas} if folder else {}
