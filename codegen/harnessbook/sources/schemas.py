"""Reads a folder of JSON Schemas, and resolves the references between them without a network."""

import copy
import posixpath
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cache, cached_property
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote, unquote

from harnessbook.core.documents import Json, parse_document
from harnessbook.core.errors import UnreadableError
from harnessbook.core.files import list_files, read_text
from harnessbook.core.findings import Finding, in_order
from harnessbook.core.keywords import draft_uri, value_at
from harnessbook.core.validation import UnusableSchemaError, Validator
from harnessbook.sources.schema_faults import invalid_parts, schema_finding, unresolved
from harnessbook.sources.schema_files import Schema, is_schema, join_uri, may_be_schema

__all__ = ["Schema", "SchemaFolder", "builtin_schemas", "parse_schemas", "read_schemas"]

_PACKAGE = Path(__file__).resolve().parents[1]
_SHIPPED = _PACKAGE / "builtin_schemas"
BUILTIN_FOLDER = _SHIPPED if _SHIPPED.is_dir() else _PACKAGE.parents[1] / "schemas"

# The validator has these built in.
_METASCHEMA = re.compile(r"https?://json-schema\.org/draft[-/][-\d]+/(schema|meta/[-\w]+)(#.*)?")


class Reference(NamedTuple):
    """The `keyword` of the subschema at `pointer`, and where it leads."""

    pointer: str
    keyword: str
    text: str
    target: tuple[Schema, str] | None


class SchemaFolder:
    """Schemas that may refer to each other. A faulty one costs itself and those that use it."""

    def __init__(
        self, schemas: Iterable[Schema], unreadable: Mapping[str, Finding] | None = None
    ) -> None:
        self.schemas = tuple(sorted(schemas, key=lambda schema: schema.name))
        self.by_name = {schema.name: schema for schema in self.schemas}
        self.unreadable = dict(unreadable or {})
        self._faults: dict[Schema, list[Finding]] = {}
        self._linked: dict[Schema, Json] = {}
        self._validators: dict[tuple[Schema, str], Validator | None] = {}

    def __getstate__(self) -> dict[str, object]:
        """A worker compiles its own validators, which cannot be pickled."""
        return vars(self) | {"_validators": {}}

    @cached_property
    def findings(self) -> tuple[Finding, ...]:
        return self.findings_about(self.schemas)

    def findings_about(self, schemas: Iterable[Schema]) -> tuple[Finding, ...]:
        """The faults of these schemas, and of the files that could not be read."""
        found = list(self.unreadable.values())
        for schema in schemas:
            self.validator(schema)
            found += self._faults_of(schema)
            if self.uri(schema) != schema.outline.uris[""]:
                first = self._by_uri[schema.outline.uris[""]][0]
                cause = f"is also the identifier of {first.name}"
                pointer = f"/{schema.id_keyword}"
                found.append(schema_finding("duplicate-id", schema, pointer, cause, "warning"))
        return tuple(in_order(found))

    def resolve(self, schema: Schema, pointer: str, ref: str) -> tuple[Schema, str] | None:
        """Where the `$ref` text of the subschema at `pointer` leads."""
        address, _, fragment = ref.partition("#")
        if (resource := self._resource(schema, pointer, address)) is None:
            return None
        target, start = resource
        fragment = unquote(fragment)
        if fragment and not fragment.startswith("/"):
            anchored = target.outline.anchors.get((start, fragment))
            return None if anchored is None else (target, anchored)
        found = value_at(target.value, start + fragment)
        return (target, start + fragment) if isinstance(found, dict | bool) else None

    def validator(self, schema: Schema, pointer: str = "") -> Validator | None:
        """For the schema, or its subschema at `pointer`. None if it is unusable."""
        if (schema, pointer) not in self._validators:
            self._validators[schema, pointer] = self._compile(schema, pointer)
        return self._validators[schema, pointer]

    def why_unusable(self, schema: Schema) -> Finding | None:
        """The first fault of the schema, or of one that it refers to."""
        self.validator(schema)
        return next((f for each in self.needed_by(schema) for f in self._faults_of(each)), None)

    def needed_by(self, schema: Schema) -> list[Schema]:
        """`schema`, then every other that its references reach."""
        needed = [schema]
        for user in needed:
            for reference in self.references[user]:
                if reference.target and reference.target[0] not in needed:
                    needed.append(reference.target[0])
        return needed

    def uri(self, schema: Schema, resource: str = "") -> str:
        """The absolute `$id`, or the file's own name where that is absent or taken."""
        stated = schema.outline.uris[resource]
        return stated if resource or self._by_uri[stated][0] is schema else schema.file_uri

    def address(self, schema: Schema, pointer: str) -> str:
        """An absolute reference to a subschema."""
        resource = schema.outline.resource_of(pointer)
        inside = quote(pointer.removeprefix(resource), safe="/$")
        return self.uri(schema, resource) + (f"#{inside}" if inside else "")

    def linked(self, schema: Schema) -> Json:
        """A usable schema with absolute identifiers, which any validator resolves as we do."""
        if schema not in self._linked:
            self._linked[schema] = self._link(schema)
        return self._linked[schema]

    def sources(self, schema: Schema) -> dict[str, Json]:
        """All that decides what the schema accepts, by URI, its own first. Empty if unusable."""
        return self._resources(schema) if self.validator(schema) else {}

    def _resources(self, schema: Schema) -> dict[str, Json]:
        return {self.uri(each): self.linked(each) for each in self.needed_by(schema)}

    @cached_property
    def references(self) -> dict[Schema, list[Reference]]:
        found: dict[Schema, list[Reference]] = {schema: [] for schema in self.schemas}
        pending = [(schema, at) for schema in self.schemas for at in schema.outline.subschemas]
        for schema, pointer in pending:
            for keyword in ("$ref", "$dynamicRef"):
                if isinstance(text := schema.outline.subschemas[pointer].get(keyword), str):
                    target = self.resolve(schema, pointer, text)
                    found[schema].append(Reference(pointer, keyword, text, target))
                    pending += _adopt(*target) if target else ()
        return found

    @cached_property
    def _by_uri(self) -> dict[str, tuple[Schema, str]]:
        found: dict[str, tuple[Schema, str]] = {}
        for schema in self.schemas:
            for pointer, uri in schema.outline.uris.items():
                found.setdefault(uri, (schema, pointer))
        return found

    def _resource(self, schema: Schema, pointer: str, address: str) -> tuple[Schema, str] | None:
        """By `$id` as the standard says, the file's own first; failing that, by file name."""
        uris = schema.outline.uris
        here = schema.outline.resource_of(pointer)
        if not address:
            return schema, here
        uri = join_uri(uris[here], address)
        own = next(((schema, start) for start in uris if uris[start] == uri), None)
        name = posixpath.normpath(posixpath.join(posixpath.dirname(schema.name), unquote(address)))
        beside = (self.by_name[name], "") if name in self.by_name else None
        return own or self._by_uri.get(uri) or beside

    def _faults_of(self, schema: Schema) -> list[Finding]:
        if schema not in self._faults:
            self._faults[schema] = [
                unresolved(schema, f"{pointer}/{keyword}", text)
                for pointer, keyword, text, target in self.references[schema]
                if target is None and not _METASCHEMA.fullmatch(text)
            ] + list(invalid_parts(schema))
        return self._faults[schema]

    def _compile(self, schema: Schema, pointer: str) -> Validator | None:
        if any(self._faults_of(each) for each in self.needed_by(schema)):
            return None
        try:
            return Validator({"$ref": self.address(schema, pointer)}, self._resources(schema))
        except UnusableSchemaError as error:
            if not pointer:
                cause = f"cannot be used ({error})"
                self._faults[schema].append(schema_finding("invalid-schema", schema, "", cause))
            return None

    def _link(self, schema: Schema) -> Json:
        if not isinstance(schema.value, dict):
            return schema.value
        rewritten = [ref for ref in self.references[schema] if not ref.text.startswith("#")]
        nested = len(schema.outline.uris) > 1
        value = copy.deepcopy(schema.value) if rewritten or nested else dict(schema.value)
        for pointer, keyword, text, _ in rewritten:
            address, mark, fragment = text.partition("#")
            if resource := self._resource(schema, pointer, address):
                value_at(value, pointer)[keyword] = self.uri(*resource) + mark + fragment
        for pointer in schema.outline.uris:
            value_at(value, pointer)[schema.id_keyword] = self.uri(schema, pointer)
        value["$schema"] = draft_uri(value)
        return value


def _adopt(schema: Schema, pointer: str) -> Iterator[tuple[Schema, str]]:
    """A reference can make a schema of what stands under an unknown keyword."""
    outline = schema.outline
    if pointer not in outline.subschemas:
        known = len(outline.subschemas)
        base = outline.uris[outline.resource_of(pointer)]
        outline.add(value_at(schema.value, pointer), pointer, base)
        yield from ((schema, added) for added in list(outline.subschemas)[known:])


def parse_schemas(names: Iterable[str], read: Callable[[str], str], prefix: str) -> SchemaFolder:
    """The schemas among the named files. `prefix` turns a name into the path in findings."""
    schemas, unreadable = [], {}
    for name in filter(may_be_schema, names):
        try:
            document = parse_document(name, read(name))
        except UnreadableError as error:
            unreadable[name] = Finding.unreadable(prefix + name, error)
            continue
        if is_schema(name, document.value):
            schemas.append(Schema(name, prefix + name, document))
    return SchemaFolder(schemas, unreadable)


def read_schemas(folder: Path, root: Path) -> SchemaFolder:
    """The schemas in and below `folder`, which is in the project at `root`."""
    prefix = "".join(f"{part}/" for part in folder.relative_to(root).parts)
    return parse_schemas(list_files(folder, root), lambda name: read_text(folder / name), prefix)


@cache
def builtin_schemas() -> SchemaFolder:
    """The harness contracts as we state them, for projects that have none."""
    return read_schemas(BUILTIN_FOLDER, BUILTIN_FOLDER.parent)
