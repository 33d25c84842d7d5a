"""Reads the agent manifest, and the agent files that it lists."""

import hashlib
import os
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from harnessbook.core.documents import Json, parse_json
from harnessbook.core.errors import UnreadableError
from harnessbook.core.files import decode, may_read, read_bytes, read_text
from harnessbook.core.findings import Finding
from harnessbook.core.loose import as_text, as_word, at
from harnessbook.core.markdown import MARKDOWN_SUFFIXES, parse_markdown
from harnessbook.core.masking import mask_text, mask_value
from harnessbook.sources.docs import Doc
from harnessbook.sources.project import Project

FileState = Literal["matches", "differs", "absent", "unreadable", "no hash"]

_PHASE_FOLDERS = {"planning": "Plan", "running": "Execute", "reviewing": "Review"}


@dataclass(frozen=True)
class Agent:
    """`options` is the file's front matter; `line` is the agent's line in the manifest."""

    id: str
    path: str
    line: int | None
    state: FileState
    doc: Doc | None
    options: dict[str, Json]

    @property
    def name(self) -> str:
        return self.id.rpartition("/")[2]

    @property
    def phase(self) -> str | None:
        """The harness files each phase's agents in a folder of their own."""
        folders = self.id.split("/")[:-1]
        return next((_PHASE_FOLDERS[name] for name in folders if name in _PHASE_FOLDERS), None)

    @property
    def description(self) -> str:
        return as_text(self.options.get("description")).strip()


@dataclass(frozen=True)
class Manifest:
    path: str
    agents: tuple[Agent, ...]
    findings: tuple[Finding, ...]


def read_manifest(path: Path, project: Project) -> Manifest:
    name = project.relative(path)
    try:
        manifest = parse_json(read_text(path))
        if not isinstance(entries := at(manifest.value, "agents"), dict):
            raise UnreadableError("has no `agents` object", manifest.line_of(["agents"]))
    except UnreadableError as error:
        return Manifest(name, (), (Finding.unreadable(name, error),))
    agents = tuple(
        _read_agent(agent_id, entries[agent_id], manifest.line_of(["agents", agent_id]), project)
        for agent_id in sorted(entries)
    )
    return Manifest(name, agents, tuple(a.doc.fault for a in agents if a.doc and a.doc.fault))


def _read_agent(agent_id: str, entry: Json, line: int | None, project: Project) -> Agent:
    written = as_text(at(entry, "path")).replace("\\", "/")
    path = Path(os.path.normpath(project.root / written))
    agent_id = mask_text(agent_id)
    if not (
        "\0" not in written
        and written.lower().endswith(MARKDOWN_SUFFIXES)
        and path.is_relative_to(project.root)
        and may_read(path, project.root)
        and not (project.runs and path.is_relative_to(project.runs))
    ):
        return Agent(agent_id, mask_text(written), line, "absent", None, {})

    name = project.relative(path)
    state: FileState = "unreadable"
    markdown, options, fault = parse_markdown(""), {}, None
    try:
        data = read_bytes(path)
        text = decode(data)
        # A checkout with other line ends still holds the same agent.
        hashes = {hashlib.sha256(form).hexdigest() for form in (data, text.encode())}
        expected = as_word(at(entry, "sha256"))
        state = "no hash" if not expected else "matches" if expected in hashes else "differs"
        markdown = parse_markdown(mask_text(text))
        options = mask_value(markdown.front_matter)
    except UnreadableError as error:
        fault = Finding.unreadable(name, error)
    return Agent(agent_id, mask_text(name), line, state, Doc(name, markdown, fault), options)
