"""Chooses the schema that each run file is held to."""

from dataclasses import dataclass
from functools import cached_property

from harnessbook.core.findings import Severity
from harnessbook.core.validation import Validator
from harnessbook.sources.schemas import Schema, SchemaFolder, builtin_schemas


@dataclass(frozen=True)
class Contract:
    validator: Validator
    severity: Severity


@dataclass(frozen=True)
class Contracts:
    """Breaking the project's own schema is an error. Where ours stands in, it is a warning."""

    own: SchemaFolder | None

    @cached_property
    def own_stems(self) -> dict[str, Schema]:
        return _by_stem(self.own)

    @cached_property
    def _fallback_stems(self) -> dict[str, Schema]:
        return _by_stem(builtin_schemas())

    def get(self, stem: str) -> Contract | None:
        if (
            self.own
            and stem in self.own_stems
            and (own := self.own.validator(self.own_stems[stem]))
        ):
            return Contract(own, "error")
        schema = self._fallback_stems.get(stem)
        validator = builtin_schemas().validator(schema) if schema else None
        return Contract(validator, "warning") if validator else None


def _by_stem(folder: SchemaFolder | None) -> dict[str, Schema]:
    return {schema.stem.lower(): schema for schema in folder.schemas} if folder else {}
