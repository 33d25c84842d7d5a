"""The agents of the manifest: an index, and a page for each."""

from collections.abc import Iterator

from markupsafe import Markup

from harnessbook.links.catalog import AGENTS_PAGE, FILE_STATES, PRACTICE_MAP_PAGE
from harnessbook.links.documents import Linked
from harnessbook.links.nodes import Node
from harnessbook.pages.badges import badge
from harnessbook.pages.markdown import render_document
from harnessbook.pages.page import Entry, Page, Section, Tab
from harnessbook.pages.parts import DASH, common, fault_banners, join, stack, tag
from harnessbook.pages.prose import prose
from harnessbook.pages.values import label, show
from harnessbook.pages.writer import Writer
from harnessbook.sources.agents import Agent, Manifest
from harnessbook.sources.run_files import STAGES

_STATE_NOTES = {
    "matches": "The file's sha256 is the one in the manifest.",
    "differs": "The file has changed since the manifest was made.",
    "absent": "The manifest lists this agent, but the project does not hold its file.",
    "unreadable": "",
    "no hash": "",
}


class _Uses:
    """Where the practice map names each agent."""

    def __init__(self, linked: Linked) -> None:
        practice_map = linked.catalog.content.practice_map
        self._steps = {step.anchor: step for step in practice_map.steps} if practice_map else {}
        self._headings: dict[str, str] = {}
        self._anchors: dict[Node, dict[str, None]] = {}
        if practice_map:
            doc = linked.docs[practice_map.doc.path]
            self._headings = {heading.anchor: heading.text for heading in doc.markdown.headings}
            for edge in doc.edges:
                self._anchors.setdefault(edge.target, {})[edge.anchor] = None

    def links(self, node: Node, writer: Writer, *, brief: bool = False) -> list[Markup]:
        """Steps first. In brief, other sections are named only if no step is."""
        anchors = self._anchors.get(node, {})
        steps = [self._steps[anchor] for anchor in anchors if anchor in self._steps]
        places = [
            (s.anchor, f"{s.command} {s.label}{'' if brief else f': {s.practice}'}") for s in steps
        ]
        if not (brief and places):
            places += [
                (a, self._headings.get(a, "Introduction")) for a in anchors if a not in self._steps
            ]
        link = Markup('<a href="{}">{}</a>')
        return [link.format(writer.to(PRACTICE_MAP_PAGE, anchor), text) for anchor, text in places]

    def phase(self, agent: Agent, node: Node) -> str | None:
        """By the agent's folder, else by the first command that uses it."""
        commands = [self._steps[a].command for a in self._anchors.get(node, ()) if a in self._steps]
        phases = (
            stage.phase for name in commands for stage in STAGES.values() if stage.command == name
        )
        return agent.phase or next(phases, None)


def agents_tab(linked: Linked) -> Tab:
    entries = (
        Entry(agent.name, node.page, group)
        for group, members in _groups(linked).items()
        for agent, node in members
    )
    return Tab("Agents", AGENTS_PAGE, tuple(entries))


def agent_pages(manifest: Manifest, linked: Linked) -> Iterator[Page]:
    uses = _Uses(linked)
    yield _index(manifest, uses, Writer(linked, AGENTS_PAGE))
    for agent, node in zip(manifest.agents, linked.catalog.agents, strict=True):
        yield _agent_page(agent, node, uses, manifest, Writer(linked, node))


def _groups(linked: Linked) -> dict[str, list[tuple[Agent, Node]]]:
    """By folder, with the phases' folders first and in the order of the workflow."""
    phases = [*dict.fromkeys(stage.phase for stage in STAGES.values()), None]
    pairs = zip(linked.catalog.content.agents, linked.catalog.agents, strict=True)
    groups: dict[str, list[tuple[Agent, Node]]] = {}
    for agent, node in sorted(pairs, key=lambda pair: phases.index(pair[0].phase)):
        groups.setdefault(agent.id.rpartition("/")[0] or "Ungrouped", []).append((agent, node))
    return groups


def _index(manifest: Manifest, uses: _Uses, writer: Writer) -> Page:
    states = sorted({FILE_STATES[agent.state] for agent in manifest.agents})
    opening = [
        common.byline([writer.source(manifest.path)]),
        fault_banners(manifest.findings, manifest.path, writer),
        common.filter_bar("agents", "File", states),
    ]
    sections = [Section("", "Agents", join(opening), 1, searchable=False)]
    for number, (group, members) in enumerate(_groups(writer.linked).items(), start=1):
        rows = [
            (
                stack(
                    writer.link(node, agent.name),
                    agent.description and common.muted(prose(agent.description, writer)),
                ),
                uses.phase(agent, node) or DASH,
                badge(FILE_STATES[agent.state]),
                stack(*uses.links(node, writer, brief=True)) or DASH,
            )
            for agent, node in members
        ]
        table = common.table(
            ["Agent", "Phase", "File", "In the practice map"], rows, style="hb-agents"
        )
        sections.append(Section(f"group-{number}", group, table, searchable=False))
    return writer.finish("Agents", sections)


def _agent_page(agent: Agent, node: Node, uses: _Uses, manifest: Manifest, writer: Writer) -> Page:
    file = writer.source(agent.path) if agent.doc else tag("code", agent.path)
    used = stack(*uses.links(node, writer)) or common.muted("Not named")
    facts = [
        ("Phase", uses.phase(agent, node)),
        (
            "File",
            stack(
                file if agent.path else "",
                join(
                    [badge(FILE_STATES[agent.state]), common.muted(_STATE_NOTES[agent.state])], " "
                ),
            ),
        ),
        ("In the practice map", used if writer.catalog.content.practice_map else ""),
        *(
            (label(key), show(value, writer, key))
            for key, value in agent.options.items()
            if key != "description"
        ),
    ]
    opening = [
        common.lead(writer.sentence(agent.description)) if agent.description else "",
        fault_banners(manifest.findings, agent.path, writer),
        common.facts(facts),
    ]
    sections = [Section("", agent.id, join(opening), 1)]
    if agent.doc and agent.doc.markdown.tokens:
        first, *rest = render_document(writer.linked.docs[agent.doc.path], writer, "Prompt")
        sections.append(first._replace(anchor=first.anchor or "hb-prompt", level=2))
        sections += (section._replace(level=min(section.level + 1, 6)) for section in rest)
    return writer.finish(agent.id, sections)
