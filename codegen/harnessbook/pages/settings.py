"""The settings page."""

from markupsafe import Markup

from harnessbook.links.documents import Linked
from harnessbook.links.nodes import Node
from harnessbook.pages.badges import badge
from harnessbook.pages.page import Page, Section
from harnessbook.pages.parts import common, fault_banners, join, stack
from harnessbook.pages.writer import Writer
from harnessbook.sources.settings import Setting, Settings

_STATES = {False: "set", True: "commented out"}
_MOST_USERS = 4


def settings_page(template: Settings, linked: Linked) -> Page:
    writer = Writer(linked, linked.catalog.files[template.path])
    users: dict[Node, dict[Node, str]] = {}
    for edge in (edge for doc in linked.docs.values() for edge in doc.edges):
        users.setdefault(edge.target, {}).setdefault(edge.source, edge.anchor)

    opening = [
        common.byline([writer.source(template.path)]),
        fault_banners(template.findings, template.path, writer),
        _comment(template.notes.get("", ""), writer),
        common.filter_bar(
            "settings", "State", sorted({_STATES[s.commented_out] for s in template.settings})
        ),
    ]
    sections = [Section("", "Settings", join(opening), 1)]
    anchored: set[str] = set()
    for number, (group, note) in enumerate(template.notes.items()):
        rows, anchors = [], []
        for setting in (setting for setting in template.settings if setting.group == group):
            node = writer.catalog.settings[setting.name]
            rows.append(_row(setting, users.get(node, {}), writer))
            anchors.append("" if setting.name in anchored else node.anchor)
            anchored.add(setting.name)
        table = (
            common.table(["Name", "Default", "State", "Comment"], rows, anchors, "hb-settings")
            if rows
            else ""
        )
        title = group or "General"
        if body := join([_comment(note, writer) if group else "", table]):
            sections.append(
                Section(f"group-{number}", title.replace("`", ""), body, 2, writer.sentence(title))
            )
    return writer.finish("Settings", sections)


def _row(setting: Setting, users: dict[Node, str], writer: Writer) -> tuple[str, ...]:
    code = Markup("<code>{}</code>")
    links: list[str] = [
        writer.link(node, anchor=anchor) for node, anchor in list(users.items())[:_MOST_USERS]
    ]
    if len(users) > _MOST_USERS:
        links.append(f"{len(users) - _MOST_USERS} more")
    return (
        code.format(setting.name),
        code.format(setting.default) if setting.default else common.muted("empty"),
        badge(_STATES[setting.commented_out], "plain" if setting.commented_out else "info"),
        stack(
            _comment(setting.comment, writer),
            common.muted(join(["See ", join(links, ", ")])) if links else "",
        ),
    )


def _comment(text: str, writer: Writer) -> Markup:
    return stack(*(writer.sentence(line) for line in text.splitlines()))
