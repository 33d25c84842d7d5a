"""What the sections of one run's page share: its record, its anchors and its documents."""

from collections.abc import Iterable

from markupsafe import Markup

from harnessbook.core.documents import Json
from harnessbook.core.loose import as_text, at
from harnessbook.core.wording import count, shorten
from harnessbook.links.nodes import Node
from harnessbook.links.paths import Anchors
from harnessbook.pages.badges import badge
from harnessbook.pages.markup import NOTHING, escape_text, finished
from harnessbook.pages.parts import DASH, common, join, tag
from harnessbook.pages.templating import macros
from harnessbook.pages.values import fields, show
from harnessbook.pages.writer import Writer
from harnessbook.review.evidence import Evidence
from harnessbook.review.plan import Part, Plan
from harnessbook.review.record import RunDocument, RunRecord

run_macros = macros("run")

SECTIONS = (
    *("objections", "plan", "work", "lakes", "risks", "traceability", "research", "plan-review"),
    *("proposals", "execution", "findings", "files", "hb-backlinks"),
)
# Every file repeats these, and the schema check has looked at them.
BOILERPLATE = ("schema_version", "contract_version")


class RunView:
    def __init__(self, record: RunRecord, writer: Writer) -> None:
        self.record = record
        self.writer = writer
        self.evidence = Evidence(record["documents"])
        self.plan = Plan(self.evidence.content("plan-packet"))
        self.placed: set[str] = set()  # Paths of the documents whose anchor is on the page.
        self._anchors = Anchors(*SECTIONS)
        self._files = {
            doc["path"]: self._anchors.claim(f"file-{doc['path']}") for doc in record["documents"]
        }
        self._nodes: dict[int, Node] = {}
        self._links: dict[Node, Markup] = {}
        self._by_id: dict[tuple[str, str], Node] = {}
        plan = self.plan
        lists = {
            "item": plan.items,
            "check": plan.checks,
            "lake": plan.lakes,
            "risk": plan.risks,
            "phase": plan.phases,
        }
        for kind, parts in lists.items():
            for part in parts:
                anchor = self._anchors.claim(part.id or kind)
                node = Node(
                    "part", anchor, part.id, shorten(part.title, 140), None, writer.path, anchor
                )
                self._nodes[id(part)] = node
                if part.id and self._by_id.setdefault((kind, part.id), node) is node:
                    writer.local.add_part(part.id, node)

    def anchor(self, part: Part) -> str:
        return self._nodes[id(part)].anchor

    def part_link(self, part: Part) -> Markup:
        return self._link(self._nodes[id(part)])

    def _link(self, node: Node) -> Markup:
        if node not in self._links:
            link = self.writer.link(node, node.label or "(no id)")
            self._links[node] = finished(f'<code class="hb-id">{link}</code>')
        return self._links[node]

    def heading_of(self, part: Part, key: str, *, strong: bool = True) -> Markup:
        """The part's id, and the field that names it."""
        name = self.show(part.fields[key]) if part.fields.get(key) is not None else NOTHING
        return join([self.part_link(part), tag("b", name) if strong else name], " ")

    def field(self, part: Part, key: str) -> Markup:
        return self.show(part.fields[key], key) if key in part.fields else DASH

    def id_links(self, kind: str, ids: Iterable[str]) -> Markup:
        """Ids of one kind of part. One that the plan lacks is marked so."""
        return join([self._id_link(kind, part_id) for part_id in ids], " ")

    def _id_link(self, kind: str, part_id: str) -> Markup:
        if node := self._by_id.get((kind, part_id)):
            return self._link(node)
        return Markup('<code class="hb-id">{}</code> {}').format(
            part_id, badge("not in the plan", "bad")
        )

    def file_anchor(self, path: str) -> str:
        return self._files[path]

    def file_href(self, path: str) -> str:
        return self.writer.to(self.writer.path, self._files[path])

    def place(self, document: RunDocument) -> str:
        """The document's anchor, for the first place that shows it."""
        first = document["path"] not in self.placed
        self.placed.add(document["path"])
        return self._files[document["path"]] if first else ""

    def evidence_link(self, path: str | None, line: int | None = None) -> Markup:
        if path is None or path not in self._files:
            return NOTHING
        name = path.rpartition("/")[2] + (f":{line}" if line else "")
        return finished(
            f'<a class="hb-evidence" href="{self.file_href(path)}">{escape_text(name)}</a>'
        )

    def show(self, value: Json, key: str = "") -> Markup:
        return show(value, self.writer, key)

    def rest(self, content: Json, *shown: str) -> Markup:
        """The fields of `content` that the page shows in no other way."""
        return fields(content, self.writer, skip=(*shown, *BOILERPLATE))

    def fold(
        self,
        document: RunDocument,
        gist: Iterable[str] = (),
        body: str | None = None,
        *,
        title: str | None = None,
        opened: bool = False,
    ) -> Markup:
        """A document, folded to its title and `gist`. `body` defaults to all its fields."""
        if document["state"] == "unreadable":
            body, gist, opened = self.unreadable(document), [badge("unreadable")], True
        elif body is None:
            body = self.rest(document["content"]) or common.muted("No fields.")
        faults = sum(group["count"] for group in document["violations"]) if title is None else 0
        marks = [
            badge("stale") if document["stale"] else "",
            badge(count(faults, "schema fault"), "warn") if faults else "",
        ]
        summary = run_macros.summary(title or document["title"], join(marks, " "), join(gist, " "))
        return finished(
            common.fold(summary, run_macros.document(document, body), self.place(document), opened)
        )

    def folds(self, *kinds: str, status: str = "", gist: str = "") -> Markup:
        """Each document of these kinds. `status` and `gist` name the fields that sum it up."""
        return join(
            self.fold(document, self.gist(document["content"], status, gist))
            for document in self.evidence.every(*kinds)
            if document["state"] != "listed"
        )

    def gist(self, content: Json, status: str, text: str) -> list[str]:
        word = as_text(at(content, *status.split("."))) if status else ""
        words = as_text(at(content, *text.split("."))) if text else ""
        return [badge(shorten(word, 30)) if word else "", shorten(words.replace("`", ""), 200)]

    def unreadable(self, document: RunDocument) -> Markup:
        line = f", line {document['error_line']}," if document["error_line"] else ""
        return Markup(
            common.banner(
                "bad", self.writer.sentence(f"`{document['path']}`{line} {document['error']}.")
            )
        )
