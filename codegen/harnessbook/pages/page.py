"""A finished page, before any theme."""

from dataclasses import dataclass, field

from markupsafe import Markup

from harnessbook.links.nodes import Edge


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

    A page with a `summary` is found in search by that text alone. `edges` are the links that it
    makes outside Markdown documents, and `files` are the images and scripts that it needs.
    """

    path: str
    title: str
    sections: tuple[Section, ...]
    summary: str | None = None
    edges: tuple[Edge, ...] = ()
    files: dict[str, bytes] = field(default_factory=dict)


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
