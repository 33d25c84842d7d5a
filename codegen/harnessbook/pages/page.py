"""A finished page, before any theme."""

from dataclasses import dataclass, field, replace
from typing import NamedTuple

from markupsafe import Markup

from harnessbook.links.nodes import Address
from harnessbook.pages.markup import NOTHING
from harnessbook.pages.packing import Packed


class Section(NamedTuple):
    """A heading and what follows it. `heading` is the title's HTML, where it has any."""

    anchor: str
    title: str
    body: Markup
    level: int = 2
    heading: Markup | None = None
    searchable: bool = True

    def without_body(self) -> "Section":
        return self._replace(body=NOTHING) if self.body else self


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
    packed: Packed | None = None  # `parts` that stand before `sections`.

    def parts(self) -> list[tuple[Section, bytes]]:
        """Every section without its body, and that body in UTF-8."""
        loose = [(section.without_body(), section.body.encode()) for section in self.sections]
        return [*self.packed.unpack(), *loose] if self.packed else loose

    def unpack(self) -> "Page":
        if not self.packed:
            return self
        sections = (head._replace(body=Markup(body.decode())) for head, body in self.parts())
        return replace(self, sections=tuple(sections), packed=None)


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
