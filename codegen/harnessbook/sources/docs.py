"""Reads the project's Markdown documents."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from harnessbook.core.errors import UnreadableError
from harnessbook.core.files import list_files, may_read, read_text
from harnessbook.core.findings import Finding
from harnessbook.core.markdown import MARKDOWN_SUFFIXES, Markdown, parse_markdown
from harnessbook.core.masking import mask_text
from harnessbook.sources.project import Project

# The harness keeps these out of git, because they hold verbatim text from sessions.
_PRIVATE_FOLDERS = ("runs", "debates", "incidents")


@dataclass(frozen=True)
class Doc:
    """A masked Markdown file. One that could not be read is empty and has a `fault`."""

    path: str
    markdown: Markdown
    fault: Finding | None = None

    @property
    def title(self) -> str:
        heading = self.markdown.title
        return heading.text if heading and heading.text else mask_text(Path(self.path).stem)


def read_doc(path: Path, project: Project) -> Doc:
    name = project.relative(path)
    try:
        return Doc(name, parse_markdown(mask_text(read_text(path))))
    except UnreadableError as error:
        return Doc(name, parse_markdown(""), Finding.unreadable(name, error))


def find_docs(project: Project) -> list[Path]:
    """Every Markdown file of the harness, schema and `docs` folders, and the runs' README."""
    private = {project.harness / name for name in _PRIVATE_FOLDERS} if project.harness else set()
    if project.runs:
        private.add(project.runs)

    def under(place: Path) -> Iterator[Path]:
        if not place.is_dir():
            yield place
            return
        for name in list_files(place, project.root, lambda name: place / name not in private):
            yield place / name

    places = [place for place in (project.harness, project.schemas, *project.docs) if place]
    paths = {path for place in places for path in under(place)}
    if project.runs and may_read(readme := project.runs / "README.md", project.root):
        paths.add(readme)
    return sorted(path for path in paths if path.suffix.lower() in MARKDOWN_SUFFIXES)
