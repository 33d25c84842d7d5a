"""A finished page, before any theme."""

from dataclasses import dataclass, field, replace
from io import BytesIO
from typing import NamedTuple

import zstandard
from markupsafe import Markup

from harnessbook.links.nodes import Address

_EMPTY = Markup()


class Section(NamedTuple):
    """A heading and what follows it. `heading` is the title's HTML, where it has any."""

    anchor: str
    title: str
    body: Markup
    level: int = 2
    heading: Markup | None = None
    searchable: bool = True

    def without_body(self) -> "Section":
        return self._replace(body=_EMPTY) if self.body else self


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
    packed: bytes = b""  # The bodies of the first sections, which are then empty.
    packed_sizes: tuple[int, ...] = ()

    def pack(self) -> "Page":
        """The same page in a fifth of the memory, so that thousands can wait to be written."""
        bodies = self.bodies()
        # zstandard's result holds on to a buffer as large as its input; a copy does not.
        packed = bytes(memoryview(zstandard.compress(b"".join(bodies), 1)))
        return replace(
            self,
            sections=tuple(section.without_body() for section in self.sections),
            packed=packed,
            packed_sizes=tuple(map(len, bodies)),
        )

    def bodies(self) -> list[bytes]:
        """Of each section, in UTF-8, whether the page is packed or not."""
        unpacked = BytesIO(zstandard.decompress(self.packed) if self.packed else b"")
        others = self.sections[len(self.packed_sizes) :]
        return [*map(unpacked.read, self.packed_sizes), *(each.body.encode() for each in others)]

    def unpack(self) -> "Page":
        if not self.packed:
            return self
        sections = (
            section._replace(body=Markup(body.decode()))
            for section, body in zip(self.sections, self.bodies(), strict=True)
        )
        return replace(self, sections=tuple(sections), packed=b"", packed_sizes=())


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
