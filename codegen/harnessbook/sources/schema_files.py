"""One schema file: its value, and the identifiers and references that it holds."""

import re
from dataclasses import dataclass, field
from functools import cached_property
from urllib.parse import quote, urljoin, urlsplit

from harnessbook.core.documents import Document, Json
from harnessbook.core.keywords import (
    ASSERTIONS,
    DEFINITION_KEYWORDS,
    DRAFTS,
    LATEST_DRAFT,
    TYPES,
    draft_uri,
    subschemas,
)

_SUFFIX = re.compile(r"(\.schema)?\.(json|ya?ml)$", re.IGNORECASE)
_DESCRIPTIVE = {"$id", "$comment", "title", "description", "default", "examples", "format"}


@dataclass(frozen=True, eq=False)
class Schema:
    """`name` is relative to the schema folder and `path` to the project."""

    name: str
    path: str
    document: Document = field(repr=False)

    @property
    def value(self) -> Json:
        return self.document.value

    @property
    def stem(self) -> str:
        return _SUFFIX.sub("", self.name)

    @property
    def title(self) -> str | None:
        title = self.value.get("title") if isinstance(self.value, dict) else None
        return title if isinstance(title, str) and title.strip() else None

    @cached_property
    def draft(self) -> int:
        return DRAFTS[draft_uri(self.value) or LATEST_DRAFT]

    @property
    def file_uri(self) -> str:
        """Stands in for a missing `$id`. It is only a name: nothing is read through it."""
        return f"file:///{quote(self.name, errors='backslashreplace')}"

    @property
    def id_keyword(self) -> str:
        return "id" if self.draft == 4 else "$id"

    @cached_property
    def is_dynamic(self) -> bool:
        held = self.outline.subschemas.values()
        return any("$dynamicRef" in value or "$recursiveRef" in value for value in held)

    @cached_property
    def outline(self) -> "Outline":
        outline = Outline(self)
        outline.add(self.value, "", self.file_uri)
        return outline


class Outline:
    """Every subschema of one file by pointer, with the names that `$id` and `$anchor` give."""

    def __init__(self, schema: Schema) -> None:
        self._schema = schema
        self.subschemas: dict[str, dict[str, Json]] = {}
        self.uris: dict[str, str] = {"": schema.file_uri}
        self.anchors: dict[tuple[str, str], str] = {}

    def add(self, value: Json, pointer: str, base: str) -> None:
        if not isinstance(value, dict) or pointer in self.subschemas:
            return
        self.subschemas[pointer] = value
        anchors = [value.get("$anchor"), value.get("$dynamicAnchor")]
        identifier = value.get(self._schema.id_keyword)
        # Before 2019-09, all that stands beside a `$ref` is ignored.
        ignored = pointer and "$ref" in value and self._schema.draft < 2019
        if isinstance(identifier, str) and not ignored:
            address, _, anchor = identifier.partition("#")
            anchors.append(anchor)
            if address:
                base = self.uris[pointer] = join_uri(base, address)
        for name in anchors:
            if name and isinstance(name, str):
                self.anchors.setdefault((self.resource_of(pointer), name), pointer)
        for child in subschemas(value, pointer):
            self.add(child.value, child.pointer, base)

    def resource_of(self, pointer: str) -> str:
        """The pointer of the nearest schema with an `$id`, from `pointer` upward."""
        while pointer not in self.uris:
            pointer = pointer.rpartition("/")[0]
        return pointer


def join_uri(base: str, address: str) -> str:
    """Like `urljoin`, which leaves schemes that it does not know unresolved."""
    try:
        scheme = urlsplit(base).scheme
        if urlsplit(address).scheme or not base.startswith(f"{scheme}://"):
            return address or base
        return scheme + urljoin("file" + base.removeprefix(scheme), address).removeprefix("file")
    except ValueError:
        return address


def may_be_schema(name: str) -> bool:
    return bool(_SUFFIX.search(name))


def is_schema(name: str, value: Json) -> bool:
    """Schema folders also hold sample data and tools' settings."""
    if ".schema." in name.lower():
        return True
    if not isinstance(value, dict):
        return False
    if "$schema" in value:
        return "json-schema.org/" in str(value["$schema"])
    rules = value.keys() & {*ASSERTIONS, *DEFINITION_KEYWORDS}
    holders = (value.get(keyword) for keyword in ("properties", *DEFINITION_KEYWORDS))
    return bool(rules) and (
        value.keys() <= rules | _DESCRIPTIVE
        or value.get("type") in TYPES
        or any(isinstance(held, dict) for held in holders)
    )
