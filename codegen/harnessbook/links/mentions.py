"""Finds the names of registered things in text. A name that is not certain is never guessed."""

import re
from collections.abc import Callable, Collection, Iterator, Sequence
from operator import attrgetter
from typing import Literal, NamedTuple

from harnessbook.links.nodes import Kind, Node
from harnessbook.sources.adr_mentions import AdrMention, find_adr_mentions

# `name` is code that could hold a bare name, as a code span can; a path or command is `literal`.
TextKind = Literal["prose", "name", "literal"]

# What sets a distinctive name apart from a word: a joining mark, a digit or an inner capital.
_UNUSUAL = re.compile(r"[-_/.0-9A-Z](?:(?<=[-_/0-9])|(?<=\.)\w|(?<=\w[A-Z]))")
_TOKEN = re.compile(r"(?<![\w./~-])[./]*+\w(?:[\w./-]*\w)?")
_WILDCARD = re.compile(r"[-/.]?[*<{]")
_SCHEMA_FILE = re.compile(r"(?:.*/)?[\w.-]+\.schema\.(?:json|ya?ml)")
_LETTER = re.compile("[A-Za-z]")
_STEM = "\x01"  # Sets stems apart from names, as masking leaves none in users' text.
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
        self._known: set[str] = set()  # The names in any of the four above.
        self._meanings: dict[str, str] = {}
        self.sought: set[str] = set()  # Of a page's local names: all that it looked up elsewhere.

    def add(self, name: str, node: Node, *, distinctive: bool) -> None:
        nodes = (self._anywhere if distinctive else self._in_code).setdefault(name, [])
        self._known.add(name)
        if node not in nodes:
            nodes.append(node)

    def add_path(self, path: str, node: Node) -> None:
        """A file goes by its path or any tail of it, but `README.md` alone could be any README."""
        self._project_paths[path] = node
        self._known.add(path)
        parts = path.split("/")
        for start in range(len(parts)):
            tail = "/".join(parts[start:])
            if "/" in tail or "-" in tail or node.kind == "schema":
                self.add(tail, node, distinctive=True)

    def add_agent(self, agent_id: str, node: Node) -> None:
        parts = agent_id.split("/")
        for start in range(len(parts)):
            self.add("/".join(parts[start:]), node, distinctive=start == 0 and len(parts) > 1)
        folders = ["/".join(parts[:end]) for end in range(1, len(parts))]
        self._agent_folders.update(folders)
        self._known.update(folders)

    def add_stem(self, stem: str, node: Node) -> None:
        self.add(f"{_STEM}{stem}", node, distinctive=False)

    def schema(self, stem: str, local: "Names") -> Node | None:
        """The one that a run's file of this stem is held to."""
        local.sought.add(name := f"{_STEM}{stem}")
        return self._in_code[name][-1] if name in self._in_code else None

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
        if not part_id.isalpha() and _LETTER.search(part_id):
            self.add(part_id, node, distinctive=True)

    def find(self, text: str, kind: TextKind, local: "Names") -> list[Mention]:
        """In the order of the text, without overlaps. The `local` names of a page come first."""
        if kind != "prose":
            nodes = local._in_code.get(text)
            if not nodes and kind == "name":
                local.sought.add(text)
                nodes = None if text in self._anywhere else self._in_code.get(text)
            if nodes:
                return [Mention(0, len(text), nodes[0].kind, tuple(nodes))]
        # Most words cannot be a name, and one search passes over them far faster than a loop.
        if not (clue := _UNUSUAL.search(text)):
            return []
        found: list[Mention] = []
        while clue:
            start, end = text.rfind(" ", 0, clue.start()) + 1, text.find(" ", clue.start())
            end = len(text) if end < 0 else end
            while token := _TOKEN.search(text, start, end):
                found += self._named(token, kind, local)
                start = token.end()
            clue = _UNUSUAL.search(text, end)
        if numbers := find_adr_mentions(text):
            found += self._adrs(numbers, local)
        if len(found) < 2:
            return found
        mentions: list[Mention] = []
        for mention in sorted(found, key=lambda mention: mention.start):
            if not mentions or mention.start >= mentions[-1].end:
                mentions.append(mention)
        return mentions

    def meanings(self, sought: Collection[str], own: Node) -> str:
        """All that `find` can learn of these names. The run `own` is never linked."""
        names = sorted({*self._known.intersection(sought), *filter(str.isdigit, sought)})
        return "".join([self._meanings.get(name) or self._meaning(name, own) for name in names])

    def _meaning(self, name: str, own: Node) -> str:
        tables = (
            self._anywhere.get(name, []),
            self._in_code.get(name, []),
            [self._project_paths[name]] if name in self._project_paths else [],
            self._numbered(name) if name.isdigit() else [],
        )
        facts = [[node is own or _FACTS(node) for node in nodes] for nodes in tables]
        meaning = ascii((name, facts, name in self._agent_folders))
        if all(node.kind != "run" for nodes in tables for node in nodes):
            self._meanings[name] = meaning  # No run is its own, so it is the same for all.
        return meaning

    def _named(self, match: re.Match[str], kind: TextKind, local: "Names") -> Sequence[Mention]:
        text, token, (start, end) = match.string, match[0], match.span()
        if token[:2] == "//" or (end < len(text) and _WILDCARD.match(text, end)):
            return ()  # A URL, or a pattern such as `scout-*`.
        if not (nodes := local._anywhere.get(token)):
            local.sought.add(token)
            nodes = self._anywhere.get(token)
        if nodes or ("/" in token and (nodes := self._by_path(token, local))):
            return [Mention(start, end, nodes[0].kind, tuple(nodes))]
        if "." not in token and "/" not in token:
            return ()
        if ".schema." in token and _SCHEMA_FILE.fullmatch(token):
            return [Mention(start, end, "schema", ())]
        if kind == "name" and token == text and self._looks_like_agent(token, local):
            return [Mention(start, end, "agent", ())]
        return self._within(token, start, local)

    def _by_path(self, token: str, local: "Names") -> list[Node] | None:
        """`../specs/x.schema.json`, or a whole project path behind some other prefix."""
        if token.startswith(("./", "../")):
            local.sought.add(name := re.sub(r"^(?:\.\.?/)+", "", token))
            return self._anywhere.get(name)
        parts = token.split("/")[-12:]
        for start in range(1, len(parts) - 2):
            local.sought.add(tail := "/".join(parts[start:]))
            if tail in self._project_paths:
                return [self._project_paths[tail]]
        return None

    def _within(self, token: str, offset: int, local: "Names") -> list[Mention]:
        """`PlanPacket.scope`, `env.HARNESS_DEBUG` and `WI-1/WI-2`."""
        found: list[Mention] = []
        local.sought.update(pieces := token.replace("/", ".").split("."))
        if self._known.isdisjoint(pieces) and local._known.isdisjoint(pieces):
            return found
        for piece in pieces:
            nodes = local._anywhere.get(piece) or self._anywhere.get(piece)
            if nodes and nodes[0].kind in ("schema", "setting", "part"):
                found.append(Mention(offset, offset + len(piece), nodes[0].kind, tuple(nodes)))
            offset += len(piece) + 1
        return found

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
