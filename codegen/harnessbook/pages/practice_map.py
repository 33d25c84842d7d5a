"""The practice map: its document, headed by a diagram of its own tables."""

from markupsafe import Markup

from harnessbook.core.markdown import plain_text
from harnessbook.links.documents import Linked
from harnessbook.links.nodes import Node
from harnessbook.pages.diagrams.flow import draw_flow
from harnessbook.pages.diagrams.shapes import Box
from harnessbook.pages.docs import doc_sections
from harnessbook.pages.page import Page, Section
from harnessbook.pages.parts import common, join, tag
from harnessbook.pages.writer import Writer
from harnessbook.sources.practice_map import Command, PracticeMap, Step

_LEGEND = (
    ("hb-agent", "A named agent acts"),
    ("hb-other", "Any other actor"),
    ("hb-handover", "Another command takes over"),
)
# CSS shows the one layout that fits the screen.
_LAYOUTS = {"hb-when-wide": 6, "hb-when-narrow": 2}


def practice_map_page(practice_map: PracticeMap, linked: Linked) -> Page:
    doc = practice_map.doc
    writer = Writer(linked, linked.catalog.files[doc.path])
    opening, *rest = doc_sections(doc, writer)
    commands = [command for command in practice_map.commands if command.steps]
    if commands:
        lanes = [
            _lane(command, number, doc.path, writer) for number, command in enumerate(commands)
        ]
        flow = join([common.legend(_LEGEND), *lanes])
        rest.insert(0, Section("hb-flow", "The flow at a glance", flow, searchable=False))
    return writer.finish(doc.title, [opening, *rest])


def _lane(command: Command, number: int, path: str, writer: Writer) -> Markup:
    boxes = [_box(step, path, writer) for step in command.steps]
    diagrams = (
        common.diagram(
            draw_flow(boxes, columns), f"flow-{number}-{columns}", f"Steps of {command.name}", style
        )
        for style, columns in _LAYOUTS.items()
    )
    heading = writer.link(writer.catalog.commands[command.name], tag("code", command.name))
    return Markup(common.flow_lane(heading, command.purpose, *diagrams))


def _box(step: Step, path: str, writer: Writer) -> Box:
    actor = plain_text(step.actor) if step.actor else ""
    texts = writer.linked.docs[path].texts
    named: list[Node] = [
        mention.target
        for token in (step.actor.children or () if step.actor else ())
        for mention in texts.get(id(token), ("", []))[1]
        if mention.target
    ]
    named += (
        node for node in writer.catalog.agents if node.key.rpartition("/")[2] == actor.lower()
    )
    note = actor
    for node in named:
        note = note.replace(node.key, node.key.rpartition("/")[2]) if node.kind == "agent" else note
    kinds = {node.kind for node in named}
    style = "hb-agent" if "agent" in kinds else "hb-handover" if "command" in kinds else "hb-other"
    hover = " · ".join(filter(None, (f"{step.command} {step.label}", step.practice, actor)))
    return Box(step.anchor, step.label, step.practice, f"#{step.anchor}", hover, note, style)
