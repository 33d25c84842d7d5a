"""Finds the names of registered things in text. A name that is not certain is never guessed."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator
from operator import attrgetter
from typing import Literal, NamedTuple

from harnessbook.links.nodes import Kind, Node
from harnessbook.sources.adr_mentions import AdrMention, find_adr_mentions

# `name` is code that could hold a bare name, as a code span can; a path or command is `literal`.
TextKind = Literal["prose", "name", "literal"]

# What sets a distinctive name apart from a word: a joining mark, a digit or an inner capital.
_UNUSUAL = re.compile(r"[-_/.0-9A-Z](?:(?<=[-_/0-9])|(?<=\.)\w|(?<=\w[A-Z]))")
_TOKEN = re.compile(r"(?<![\w./~-])[./]*+\w(?:[\w./-]*\w)?")
_SCHEMA_FILE = re.compile(r"(?:.*/)?[\w.-]+\.schema\.(?:json|ya?ml)")
_LONGEST_RANGE = 100
_FACTS = attrgetter("kind", "page", "anchor", "label", "title", "status")


class Mention(NamedTuple):
    """With no `candidates` the name is unknown; with several, ambiguous.

    `implied` are the records between the two ends of a range.
    """

    start: int
    end: int
    kind: Kind
    candidates: tuple[Node, ...]
    implied: tuple[Node, ...] = ()

    @property
    def target(self) -> Node | None:
        return self.candidates[0] if len(self.candidates) == 1 else None


class Names:
    def __init__(self, numbered: Callable[[str], list[Node]] = lambda _: []) -> None:
        """`numbered` gives the ADRs that some digits could mean."""
        self._numbered = numbered
        self._anywhere: dict[str, list[Node]] = {}
        self._in_code: dict[str, list[Node]] = {}  # Everyday words, linked only as a whole span.
        self._project_paths: dict[str, Node] = {}
        self._agent_folders: set[str] = set()
        self.sought: set[str] = set()  # Of a page's local names: all that it looked up elsewhere.

    def add(self, name: str, node: Node, *, distinctive: bool) -> None:
        nodes = (self._anywhere if distinctive else self._in_code).setdefault(name, [])
        if node not in nodes:
            nodes.append(node)

    def add_path(self, path: str, node: Node) -> None:
        """A file goes by its path or any tail of it, but `README.md` alone could be any README."""
        self._project_paths[path] = node
        parts = path.split("/")
        for start in range(len(parts)):
            tail = "/".join(parts[start:])
            if "/" in tail or "-" in tail or node.kind == "schema":
                self.add(tail, node, distinctive=True)

    def add_agent(self, agent_id: str, node: Node) -> None:
        parts = agent_id.split("/")
        for start in range(len(parts)):
            self.add("/".join(parts[start:]), node, distinctive=start == 0 and len(parts) > 1)
        self._agent_folders.update("/".join(parts[:end]) for end in range(1, len(parts)))

    def add_run(self, run_id: str, node: Node) -> None:
        """A run may be called `index` or `2024`, which prose says for other reasons."""
        compound = (
            len(run_id) >= 8 and not run_id.isalpha() and not run_id.replace("-", "").isdigit()
        )
        if compound or not (run_id.isalpha() or run_id.isdigit()):
            self.add(run_id, node, distinctive=compound)

    def add_part(self, part_id: str, node: Node) -> None:
        """An id of a plan. `WI-3` and `R2` are linked in prose; `setup` and `3` only as code."""
        self.add(part_id, node, distinctive=False)
        if not part_id.isalpha() and re.search("[A-Za-z]", part_id):
            self.add(part_id, node, distinctive=True)

    def find(self, text: str, kind: TextKind, local: "Names") -> list[Mention]:
        """In the order of the text, without overlaps. The `local` names of a page come first."""
        nodes = local._in_code.get(text) if kind != "prose" else None
        if not nodes and kind == "name":
            local.sought.add(text)
            nodes = None if text in self._anywhere else self._in_code.get(text)
        if nodes:
            return [Mention(0, len(text), nodes[0].kind, tuple(nodes))]
        if not (clue := _UNUSUAL.search(text)):
            return []
        found = [*self._named(clue, kind, local)]
        if numbers := find_adr_mentions(text):
            found += self._adrs(numbers, local)
        if len(found) < 2:
            return found
        mentions: list[Mention] = []
        for mention in sorted(found, key=lambda mention: mention.start):
            if not mentions or mention.start >= mentions[-1].end:
                mentions.append(mention)
        return mentions

    def meanings(self, sought: Collection[str], own: Node) -> list[object]:
        """All that `find` can learn of these names, as plain values. `own` is never linked."""

        def plain(nodes: Iterable[Node]) -> list[object]:
            return [node is own or _FACTS(node) for node in nodes]

        paths = self._project_paths
        tables = (self._anywhere, self._in_code)
        return [
            *(
                {name: plain(table[name]) for name in sorted(table.keys() & sought)}
                for table in tables
            ),
            {name: plain([paths[name]]) for name in sorted(paths.keys() & sought)},
            {name: plain(self._numbered(name)) for name in filter(str.isdigit, sought)},
            sorted(self._agent_folders.intersection(sought)),
        ]

    def _distinctive(self, name: str, local: "Names") -> list[Node] | None:
        if nodes := local._anywhere.get(name):
            return nodes
        local.sought.add(name)
        return self._anywhere.get(name)

    def _named(self, clue: re.Match[str], kind: TextKind, local: "Names") -> Iterator[Mention]:
        text = clue.string
        for match in _unusual_tokens(clue):
            token, (start, end) = match[0], match.span()
            after = text[end : end + 2].lstrip("-/.")
            if token.startswith("//") or after.startswith(("*", "<", "{")):
                continue  # A URL, or a pattern such as `scout-*`.
            if nodes := self._distinctive(token, local) or self._by_path(token, local):
                yield Mention(start, end, nodes[0].kind, tuple(nodes))
            elif ".schema." in token and _SCHEMA_FILE.fullmatch(token):
                yield Mention(start, end, "schema", ())
            elif kind == "name" and token == text and self._looks_like_agent(token, local):
                yield Mention(start, end, "agent", ())
            elif "." in token or "/" in token:
                yield from self._within(token, start, local)

    def _by_path(self, token: str, local: "Names") -> list[Node] | None:
        """`../specs/x.schema.json`, or a whole project path behind some other prefix."""
        if "/" not in token:
            return None
        if token.startswith(("./", "../")):
            local.sought.add(name := re.sub(r"^(?:\.\.?/)+", "", token))
            return self._anywhere.get(name)
        parts = token.split("/")[-12:]
        for start in range(1, len(parts) - 2):
            local.sought.add(tail := "/".join(parts[start:]))
            if tail in self._project_paths:
                return [self._project_paths[tail]]
        return None

    def _within(self, token: str, offset: int, local: "Names") -> Iterator[Mention]:
        """`PlanPacket.scope`, `env.HARNESS_DEBUG` and `WI-1/WI-2`."""
        for piece in token.replace("/", ".").split("."):
            nodes = self._distinctive(piece, local)
            if nodes and nodes[0].kind in ("schema", "setting", "part"):
                yield Mention(offset, offset + len(piece), nodes[0].kind, tuple(nodes))
            offset += len(piece) + 1

    def _looks_like_agent(self, token: str, local: "Names") -> bool:
        local.sought.add(folder := token.rpartition("/")[0])
        return (
            folder in self._agent_folders and token not in self._agent_folders and "." not in token
        )

    def _adrs(self, numbers: list[AdrMention], local: "Names") -> Iterator[Mention]:
        for found in numbers:
            implied: list[Node] = []
            if found.range_from and 0 < int(found.digits) - int(found.range_from) <= _LONGEST_RANGE:
                for number in range(int(found.range_from) + 1, int(found.digits)):
                    local.sought.add(digits := str(number).zfill(len(found.range_from)))
                    nodes = self._numbered(digits)
                    implied += nodes if len(nodes) == 1 else ()
            local.sought.add(found.digits)
            candidates = tuple(self._numbered(found.digits))
            yield Mention(found.start, found.end, "adr", candidates, tuple(implied))


def _unusual_tokens(first_clue: re.Match[str]) -> Iterator[re.Match[str]]:
    """Most words cannot be a name, and one search passes over them far faster than a loop."""
    text, done = first_clue.string, 0
    clue: re.Match[str] | None = first_clue
    while clue:
        start = max(text.rfind(" ", done, clue.start()), done)
        end = text.find(" ", clue.start())
        done = len(text) if end < 0 else end
        yield from _TOKEN.finditer(text, start, done)
        clue = _UNUSUAL.search(text, done)
