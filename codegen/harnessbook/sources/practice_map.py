"""Finds the commands, their steps and who acts in a practice map's own headings and tables."""

import re
from dataclasses import dataclass, field

from markdown_it.token import Token

from harnessbook.core.markdown import Heading, Markdown, Row, Table, plain_text
from harnessbook.sources.docs import Doc

_COMMAND = re.compile(r"(?<![\w/.~-])/[a-z][a-z0-9]*(?:[-:][a-z0-9]+)*(?![\w/*-]|\.\w)")
_STEP_COLUMN = r"(phase|step|stage)s?( .*)?|#"
_PRACTICE_COLUMN = r"(practice|activity|what|name|description)( .*)?"
_ACTOR_COLUMN = r"(actors?|who)( .*)?|owner|agents?|role"


@dataclass(frozen=True)
class Step:
    command: str
    label: str
    practice: str
    actor: Token | None
    text: str
    anchor: str
    row: Row


@dataclass(frozen=True)
class Command:
    name: str
    purpose: str
    anchor: str
    steps: tuple[Step, ...] = ()
    row: Row | None = None  # Where a table row, not a heading, introduces the command.


@dataclass(frozen=True)
class PracticeMap:
    doc: Doc
    commands: tuple[Command, ...]
    _anchors: dict[tuple[str | None, str | None], str] = field(default_factory=dict)

    @property
    def steps(self) -> list[Step]:
        return [step for command in self.commands for step in command.steps]

    def anchor_of(self, name: str | None, clue: str | None) -> str:
        """Of the command's first step that matches the pattern `clue`, else of the command."""
        if (name, clue) not in self._anchors:
            command = next((each for each in self.commands if each.name == name), None)
            steps = command.steps if command and clue else ()
            step = next((s for s in steps if re.search(clue or "", s.text, re.IGNORECASE)), None)
            self._anchors[name, clue] = found.anchor if (found := step or command) else ""
        return self._anchors[name, clue]

    @property
    def row_anchors(self) -> dict[int, str]:
        """The anchor of each table row that has one, by its token's index."""
        named: list[Step | Command] = [*self.steps, *self.commands]
        return {part.row.index: part.anchor for part in named if part.row}


def read_practice_map(doc: Doc) -> PracticeMap:
    markdown = doc.markdown
    tables = list(markdown.tables())
    taken = set(markdown.anchors)
    commands: dict[str, Command] = {}
    for heading in markdown.headings:
        named = _COMMAND.findall(heading.text)
        if len(named) != 1 or (named[0] in commands and commands[named[0]].steps):
            continue
        name, end = named[0], _section_end(markdown, heading)
        table = next((t for t in tables if heading.index < t.index < end and _has_steps(t)), None)
        if table or name not in commands:
            purpose = heading.text.replace(name, "").replace("()", "").strip(" —–-:·")
            steps = _steps(name, table, taken) if table else ()
            commands[name] = Command(name, purpose, heading.anchor, steps)
    for row in (row for table in tables for row in table.rows):
        name, *rest = map(plain_text, row.cells)
        if _COMMAND.fullmatch(name) and name not in commands:
            commands[name] = Command(name, "".join(rest[:1]), _anchor(name, taken), row=row)
    return PracticeMap(doc, tuple(commands.values()))


def _section_end(markdown: Markdown, heading: Heading) -> int:
    """A command's section ends at its next sibling, or where another command begins."""
    ends = (
        other.index
        for other in markdown.headings
        if other.index > heading.index
        and (other.level <= heading.level or _COMMAND.search(other.text))
    )
    return next(ends, len(markdown.tokens))


def _column(table: Table, title: str) -> int | None:
    found = (i for i, cell in enumerate(table.header) if re.fullmatch(title, cell.lower()))
    return next(found, None)


def _has_steps(table: Table) -> bool:
    return bool(table.rows) and _column(table, _STEP_COLUMN) is not None


def _steps(command: str, table: Table, taken: set[str]) -> tuple[Step, ...]:
    label = _column(table, _STEP_COLUMN) or 0
    actor = _column(table, _ACTOR_COLUMN)
    practice = _column(table, _PRACTICE_COLUMN)
    if practice is None:
        practice = next((i for i in range(len(table.header)) if i not in (label, actor)), None)
    steps = []
    for row in table.rows:
        cells = [plain_text(cell) for cell in row.cells]
        steps.append(
            Step(
                command,
                cells[label],
                "" if practice is None else cells[practice],
                None if actor is None else row.cells[actor],
                " | ".join(cells),
                _anchor(f"{command} {cells[label]}", taken),
                row,
            )
        )
    return tuple(steps)


def _anchor(text: str, taken: set[str]) -> str:
    anchor = slug = "-".join(re.findall(r"[a-z0-9]+", text.lower()))
    copies = 1
    while anchor in taken:
        copies += 1
        anchor = f"{slug}_{copies}"
    taken.add(anchor)
    return anchor
