"""A finished page, before any theme."""

import pickle
from dataclasses import dataclass, field, replace

import zstandard
from markupsafe import Markup

from harnessbook.links.nodes import Address


@dataclass(frozen=True)
class Section:
    """A heading and what follows it. `heading` is the title's HTML, where it has any."""

    anchor: str
    title: str
    body: Markup
    level: int = 2
    heading: Markup | None = None
    searchable: bool = True


@dataclass(frozen=True)
class Page:
    """The first section is the page's own title and opening.

    A page with a `summary` is found in search by that text alone. `cites` are the addresses of
    what it links to outside Markdown, and `files` are the images and scripts that it needs.
    """

    path: str
    title: str
    sections: tuple[Section, ...]
    summary: str | None = None
    cites: tuple[Address, ...] = ()
    files: dict[str, bytes] = field(default_factory=dict)
    packed: bytes = b""  # Sections that come before `sections`.

    def pack(self) -> "Page":
        """The same page in a tenth of the memory, so that thousands can wait to be written."""
        data = pickle.dumps(self.unpack().sections)
        return replace(self, sections=(), packed=zstandard.compress(data, 1))

    def unpack(self) -> "Page":
        if not self.packed:
            return self
        sections = (*pickle.loads(zstandard.decompress(self.packed)), *self.sections)
        return replace(self, sections=sections, packed=b"")


@dataclass(frozen=True)
class Entry:
    """A line of a tab's sidebar. `group` is the caption that it stands under."""

    label: str
    page: str
    group: str = ""
    number: str = ""


@dataclass(frozen=True)
class Tab:
    title: str
    page: str
    entries: tuple[Entry, ...] = ()
