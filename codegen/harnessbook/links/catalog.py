"""Registers every ADR, schema, agent, command, setting, run and document before any is linked."""

import re
from collections.abc import Sequence
from pathlib import PurePosixPath

from harnessbook.contracts.names import class_name
from harnessbook.core.loose import as_text, at
from harnessbook.core.masking import mask_text
from harnessbook.core.wording import shorten
from harnessbook.links.mentions import Names
from harnessbook.links.nodes import Node
from harnessbook.links.paths import Anchors, SitePaths
from harnessbook.review.record import RunHeading
from harnessbook.sources.adrs import Adr
from harnessbook.sources.content import Content
from harnessbook.sources.schemas import Schema

PRACTICE_MAP_PAGE = "practice-map.html"
AGENTS_PAGE = "agents/index.html"
SETTINGS_PAGE = "settings.html"
FILE_STATES = {
    "matches": "matches manifest",
    "differs": "differs from manifest",
    "absent": "file absent",
    "unreadable": "file unreadable",
    "no hash": "no hash in manifest",
}

_HOVER_LENGTH = 140


class Catalog:
    """`files` maps a project path to its node. The lists are in the order of their sources."""

    def __init__(self, content: Content, runs: Sequence[RunHeading] = ()) -> None:
        self.content = content
        self.site_name = mask_text(content.project.name)
        self.paths = SitePaths()
        self.names = Names(self.numbered)
        self.nodes: list[Node] = []
        self.files: dict[str, Node] = {}
        self.commands: dict[str, Node] = {}
        self._images: dict[str, str] = {}

        self._add_practice_map()
        for record in content.adrs.records if content.adrs else ():
            self._add_adr(record)
        for schema in content.schemas.schemas if content.schemas else ():
            self._add_schema(schema)
        self.agents = self._add_agents()
        self.settings = self._add_settings()
        self._add_docs()
        self.runs = self._add_runs(runs)

    def numbered(self, digits: str) -> list[Node]:
        log = self.content.adrs
        return [self.files[record.path] for record in log.numbered(digits)] if log else []

    def image_path(self, path: str, folder: str) -> str:
        """An image is published once, in the folder of the first page that shows it."""
        if path not in self._images:
            name = PurePosixPath(path)
            self._images[path] = self.paths.claim(folder, name.stem, name.suffix.lower())
        return self._images[path]

    def _add(self, node: Node, path: str | None = None) -> Node:
        self.nodes.append(node)
        if path:
            self.files[path] = node
            self.names.add_path(path, node)
        return node

    def _add_practice_map(self) -> None:
        if practice_map := self.content.practice_map:
            doc = practice_map.doc
            self._add(
                Node("doc", mask_text(doc.path), doc.title, "", None, PRACTICE_MAP_PAGE), doc.path
            )
            for command in practice_map.commands:
                name = command.name
                node = Node(
                    "command", name, name, command.purpose, None, PRACTICE_MAP_PAGE, command.anchor
                )
                self.commands[name] = self._add(node)
                self.names.add(name, node, distinctive="-" in name)

    def _add_adr(self, record: Adr) -> None:
        assert self.content.project.adrs
        folder = self.content.project.relative(self.content.project.adrs)
        name = PurePosixPath(record.path).relative_to(folder).with_suffix("")
        page = self.paths.claim("adrs", str(name))
        label = f"ADR {record.digits}" if record.digits else record.title
        self._add(
            Node("adr", mask_text(record.path), label, record.title, record.status, page),
            record.path,
        )

    def _add_schema(self, schema: Schema) -> None:
        label = mask_text(schema.title or schema.stem)
        description = shorten(mask_text(as_text(at(schema.value, "description"))), _HOVER_LENGTH)
        page = self.paths.claim("schemas", schema.stem)
        node = self._add(
            Node("schema", mask_text(schema.name), label, description, None, page), schema.path
        )
        self.names.add_stem(schema.stem.lower(), node)
        for name in {schema.title, class_name(schema)}:
            if name and name.isidentifier():
                # `Order` is an everyday word; `PlanPacket` is not.
                self.names.add(
                    name, node, distinctive=bool(re.search(r"[a-z][A-Z]|[A-Z]{2}[a-z]", name))
                )

    def _add_agents(self) -> list[Node]:
        nodes = []
        if manifest := self.content.manifest:
            self._add(Node("doc", manifest.path, "Agents", "", None, AGENTS_PAGE), manifest.path)
        for agent in self.content.agents:
            page = self.paths.claim("agents", agent.id)
            description = shorten(agent.description, _HOVER_LENGTH)
            node = Node("agent", agent.id, agent.id, description, FILE_STATES[agent.state], page)
            nodes.append(self._add(node, agent.doc.path if agent.doc else agent.path))
            self.names.add_agent(agent.id, node)
        return nodes

    def _add_settings(self) -> dict[str, Node]:
        nodes: dict[str, Node] = {}
        anchors = Anchors()
        if template := self.content.settings:
            self._add(
                Node("doc", template.path, "Settings", "", None, SETTINGS_PAGE), template.path
            )
            for setting in template.settings:
                if (name := setting.name) not in nodes:
                    status = (
                        "commented out"
                        if setting.commented_out
                        else f"default: {setting.default or 'empty'}"
                    )
                    comment = shorten(setting.comment, _HOVER_LENGTH)
                    anchor = anchors.claim(name)
                    nodes[name] = self._add(
                        Node("setting", name, name, comment, status, SETTINGS_PAGE, anchor)
                    )
                    self.names.add(name, nodes[name], distinctive="_" in name)
        return nodes

    def _add_docs(self) -> None:
        project = self.content.project
        harness = f"{project.relative(project.harness)}/" if project.harness else ""
        for doc in self.content.docs:
            name = PurePosixPath(doc.path.removeprefix(harness).removeprefix("docs/"))
            page = self.paths.claim("docs", str(name.with_suffix("")))
            self._add(Node("doc", mask_text(doc.path), doc.title, "", None, page), doc.path)

    def _add_runs(self, runs: Sequence[RunHeading]) -> list[Node]:
        # Paths go out in name order, so that a run's page does not move when its time changes.
        by_name = sorted(range(len(runs)), key=lambda index: runs[index]["run_id"])
        pages = {index: self.paths.claim("runs", runs[index]["run_id"]) for index in by_name}
        nodes = []
        for index, run in enumerate(runs):
            run_id, task = run["run_id"], shorten(run["task"], _HOVER_LENGTH)
            nodes.append(self._add(Node("run", run_id, run_id, task, run["verdict"], pages[index])))
            self.names.add_run(run_id, nodes[-1])
        return nodes
