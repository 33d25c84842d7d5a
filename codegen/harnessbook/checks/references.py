"""Rules about the links and mentions in Markdown."""

import difflib
import posixpath
from collections.abc import Iterator
from functools import cached_property

from harnessbook.core.findings import Finding, Severity
from harnessbook.core.wording import listing
from harnessbook.links.catalog import PRACTICE_MAP_PAGE
from harnessbook.links.destinations import Destination
from harnessbook.links.documents import Linked, LinkedDoc, Reference
from harnessbook.links.mentions import Mention
from harnessbook.links.nodes import Node
from harnessbook.sources.adr_names import is_template
from harnessbook.sources.adr_status import DECLINED, UNDECIDED

RULES = {
    "broken-link": "A link or image names a file that does not exist",
    "broken-anchor": "A link names a heading that its target lacks",
    "ambiguous-mention": "A mention could mean more than one thing, so it is not linked",
    "unknown-mention": "A mention names an ADR, schema or agent that the project lacks",
    "outdated-practice-map": "The practice map names something that is gone or superseded",
}

_NOUNS = {"adr": "record", "schema": "schema", "agent": "agent"}


def reference_findings(linked: Linked) -> Iterator[Finding]:
    suggestions = _Suggestions(linked)
    kinds: set[str] = {node.kind for node in linked.catalog.nodes}
    yield from _retired_decisions(linked)
    for doc in linked.docs.values():
        # A template's links and names are placeholders.
        if doc.node.kind == "doc" and is_template(doc.path):
            continue
        yield from _findings_in(doc, linked, suggestions, kinds)


def _findings_in(
    doc: LinkedDoc, linked: Linked, suggestions: "_Suggestions", kinds: set[str]
) -> Iterator[Finding]:
    """Each text once. Faults that have no remedy of their own are grouped."""
    dead: list[Reference] = []
    unknown: dict[str, list[Reference]] = {}
    for reference in list({each.text: each for each in reversed(doc.references)}.values())[::-1]:
        found = reference.found
        if isinstance(found, Mention) and not found.candidates:
            unknown.setdefault(found.kind, []).append(reference)
        elif isinstance(found, Mention):
            yield from _mention_findings(doc, reference, found)
        elif found.fault != "missing file":
            yield from _anchor_findings(doc, reference, found, linked)
        elif likely := suggestions.for_link(doc.path, found.path):
            message = f"The link to `{reference.text}` leads to no file. Did you mean `{likely}`?"
            yield Finding("broken-link", "error", doc.path, reference.line, message)
        else:
            dead.append(reference)
    if dead:
        # With no likely target, the files may only be absent from this checkout.
        names = listing((f"`{reference.text}`" for reference in dead), last="or", most=20)
        message = f"There is no file {names}. Mend or remove the link{'s' if dead[1:] else ''}."
        yield Finding("broken-link", "warning", doc.path, min(each.line for each in dead), message)
    for kind, references in unknown.items():
        if kind in kinds:
            yield _unknown(doc, _NOUNS[kind], references)


class _Suggestions:
    """Finds the file that a broken link most likely means."""

    def __init__(self, linked: Linked) -> None:
        self._catalog = linked.catalog

    @cached_property
    def _by_name(self) -> dict[str, list[str]]:
        paths: dict[str, list[str]] = {}
        for path in self._catalog.files:
            name = posixpath.basename(path).lower()
            paths.setdefault(name, []).append(path)
            if (number := name.partition("-")[0]).isdigit():
                paths.setdefault(number, []).append(path)
        return paths

    def for_link(self, source: str, missing: str) -> str | None:
        """As a path relative to `source`."""
        name = posixpath.basename(missing).lower()
        known = self._by_name.get(name) or self._by_name.get(name.partition("-")[0], [])
        folder = posixpath.dirname(source)
        written = posixpath.relpath(missing, folder or ".").replace("../", "")
        uppers = ["/".join(folder.split("/")[:end]) for end in range(folder.count("/") + 1, -1, -1)]
        nearby = (posixpath.join(upper, written) for upper in uppers)
        root = self._catalog.content.project.root
        found = next((path for path in nearby if posixpath.exists(root / path)), None)
        found = found or (known[0] if len(known) == 1 else None)
        return posixpath.relpath(found, folder or ".") if found else None


def _anchor_findings(
    doc: LinkedDoc, reference: Reference, found: Destination, linked: Linked
) -> Iterator[Finding]:
    if found.fault == "missing anchor":
        anchors = sorted(linked.docs[found.path].markdown.anchors)
        close = difflib.get_close_matches(found.anchor, anchors, n=1)
        remedy = f"Did you mean `#{close[0]}`?" if close else "Mend or remove the fragment."
        message = f"`{posixpath.basename(found.path)}` has no heading `#{found.anchor}`. {remedy}"
        yield Finding("broken-anchor", "warning", doc.path, reference.line, message)


def _mention_findings(doc: LinkedDoc, reference: Reference, mention: Mention) -> Iterator[Finding]:
    if not mention.target and doc.node not in mention.candidates:
        options = listing(
            (
                f"`{node.key.rpartition('/')[2] if node.kind == 'adr' else node.key}`"
                for node in mention.candidates
            ),
            last="or",
        )
        message = f"`{reference.text}` could mean {options}. Link to the one that is meant."
        yield Finding("ambiguous-mention", "warning", doc.path, reference.line, message)


def _retired_decisions(linked: Linked) -> Iterator[Finding]:
    """The practice map says what holds today, unless it also cites what replaced the record."""
    catalog, log = linked.catalog, linked.catalog.content.adrs
    if not (log and catalog.content.practice_map):
        return
    doc = linked.docs[catalog.content.practice_map.doc.path]
    cited: dict[Node | None, int] = {}
    for reference in doc.references:
        found = reference.found
        cited.setdefault(found.target if isinstance(found, Mention) else found.node, reference.line)
    successors = {
        relation.earlier: catalog.files[relation.later]
        for relation in log.relations
        if relation.kind == "supersedes" and not relation.partial
        if catalog.files[relation.later].status not in (*UNDECIDED, *DECLINED)
    }
    for record in log.records:
        node, successor = catalog.files[record.path], successors.get(record.path)
        retired = successor or record.status in ("superseded", "deprecated")
        if retired and node in cited and not (successor and successor in cited):
            remedy = (
                f"Cite {successor.label}, which replaced it."
                if successor
                else "Cite what holds now."
            )
            message = f"{node.label} no longer holds. {remedy}"
            yield Finding("outdated-practice-map", "warning", doc.path, cited[node], message)


def _unknown(doc: LinkedDoc, noun: str, references: list[Reference]) -> Finding:
    names = listing((f"`{reference.text}`" for reference in references), last="or")
    rule, remedy = "unknown-mention", "Correct or remove the name."
    severity: Severity = "warning"
    if doc.node.page == PRACTICE_MAP_PAGE:
        # An unknown ADR may be another log's.
        rule, severity = "outdated-practice-map", "warning" if noun == _NOUNS["adr"] else "error"
    elif noun == _NOUNS["adr"]:
        severity, remedy = "note", "If it is another log's record, link to it."
    elif doc.node.kind == "adr":
        severity, remedy = "note", "In an old record that is history, and needs no change."
    message = f"The project has no {noun} {names}. {remedy}"
    return Finding(rule, severity, doc.path, min(each.line for each in references), message)
