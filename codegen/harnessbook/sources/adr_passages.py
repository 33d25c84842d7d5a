"""Turns a record into plain passages in which each reference to a record is one character."""

import posixpath
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from urllib.parse import unquote

from markdown_it.token import Token

from harnessbook.core.markdown import Markdown, github_parser, line_of, plain_text
from harnessbook.sources.adr_fields import Field, field_name, holds_fields, title_heading
from harnessbook.sources.adr_mentions import find_adr_mentions

# The Markdown parser replaces this character, so no text holds it.
REFERENCE = "\0"
RELATION_WORD = re.compile(r"amend|super[sc]e|replace[sd]|obsolete[sd]", re.IGNORECASE)

_LABEL = re.compile(r"(?:part(?:ial)?ly )?(?:amend|super[sc]ee?d|replac|obsolet)(?:e?s|ed by)")
_LINK_SECTION = re.compile(r"links|relat\w+(?: \w+)?|more information")
_SUPPOSING_SECTION = re.compile(r"\b(?:examples?|alternatives?|options?|pros and cons)\b")
_ITSELF = (
    r"(?P<itself>\b[Tt]his (?:ADR|adr|decision record|decision|record|document|one)\b(?!['’]))"
)
_FILE_NAME = r"(?<![\w./-])(?P<file>[\w./-]{1,200}+)"
_WORD = re.compile(f"{_ITSELF}|#?{_FILE_NAME}")
_COUNTED_NOUN = re.compile(r" (?!and\b)[a-z]")
_LONGEST_RANGE = 100


@dataclass(frozen=True)
class Names:
    """The ways to name a log's records. Each gives every path that it could mean."""

    numbered: Callable[[str], Sequence[str]]
    by_stem: Mapping[str, Sequence[str]]
    paths: frozenset[str]

    def linked(self, source: str, href: str) -> Sequence[str]:
        target = unquote(href.partition("#")[0].partition("?")[0]).rstrip("/")
        path = posixpath.normpath(posixpath.join(posixpath.dirname(source), target))
        if path in self.paths:
            return [path]
        return self.by_stem.get(re.sub(r"\.(?:md|html)$", "", posixpath.basename(target)), ())


@dataclass(frozen=True)
class Passage:
    """`references` gives the records at each `REFERENCE`: none if it is unknown or ambiguous.

    A `formal` passage stands where records keep their metadata, so it is no story about others.
    """

    text: str
    references: Mapping[int, Sequence[str]]
    line: int
    formal: bool


def passages(
    path: str, markdown: Markdown, fields: Sequence[Field], names: Names
) -> Iterator[Passage]:
    """Just those that may state a relation."""
    for field in fields:
        if field.notation in ("front matter", "row", "column"):
            text = f"{field.name}: {field.value}"
            if RELATION_WORD.search(text):
                inline = github_parser().parseInline(text)[0]
                yield _Flattener(path, names, True).flatten(inline, "", field.line)

    title = title_heading(markdown)
    headings = {heading.index + 1: heading for heading in markdown.headings}
    formal, supposing_level, label = True, 0, ""
    for index, token in enumerate(markdown.tokens):
        if token.type != "inline" or markdown.tokens[index - 1].type in ("td_open", "th_open"):
            continue
        if (heading := headings.get(index)) and heading is not title:
            name = field_name(heading.text)
            formal = holds_fields(heading) or any(
                pattern.fullmatch(name) for pattern in (_LINK_SECTION, _LABEL)
            )
            if not 0 < supposing_level < heading.level:
                supposing_level = heading.level if _SUPPOSING_SECTION.search(name) else 0
        if supposing_level or not (label or RELATION_WORD.search(token.content)):
            continue
        # A label that stands alone applies to the references listed below it.
        last_line = token.content.rpartition("\n")[2]
        passage = _Flattener(path, names, formal).flatten(token, label, line_of(token))
        if not passage.text.startswith(REFERENCE, len(label)) or heading:
            label = ""
            passage = _Flattener(path, names, formal).flatten(token, "", line_of(token))
        yield passage
        if _LABEL.fullmatch(name := field_name(last_line)) and not re.search("[0-9]", last_line):
            label = f"{name}: "


class _Flattener:
    def __init__(self, path: str, names: Names, formal: bool) -> None:
        self.path, self.names, self.formal = path, names, formal
        self.parts: list[str] = []
        self.length = 0
        self.references: dict[int, Sequence[str]] = {}

    def flatten(self, inline: Token, label: str, line: int) -> Passage:
        self._add(label)
        prose: list[str] = []
        children = iter(inline.children or ())
        for child in children:
            if child.type == "text":
                prose.append(child.content)
            elif child.type in ("softbreak", "hardbreak"):
                prose.append("\n")
            elif child.type == "code_inline":
                # Code is an example, unless it is just a record's name.
                is_name = re.fullmatch(r"ADR[- ]?[0-9]+|[\w./-]+", child.content)
                prose.append(
                    child.content if is_name and re.search("[0-9]", is_name[0]) else "code"
                )
            elif child.type == "s_open":
                _until(children, "s_close")
            elif child.type == "link_open":
                self._prose("".join(prose))
                prose = []
                self._link(str(child.attrs["href"]), _until(children, "link_close"))
        self._prose("".join(prose))
        return Passage("".join(self.parts), self.references, line, self.formal)

    def _link(self, href: str, text: str) -> None:
        paths = self.names.linked(self.path, href)
        # A broken link within the log may still give the number; one that leaves it means another.
        if not paths and "/" not in href.removeprefix("./"):
            mentions = find_adr_mentions(text)
            paths = self.names.numbered(mentions[0].digits) if mentions else ()
        if _LABEL.match(words := text.lower()):
            self._add(words[: words.index(" by") + 3] if " by" in words else words.split()[0])
            self._add(" ")
        self._refer(paths)

    def _prose(self, text: str) -> None:
        position = 0
        for mention in find_adr_mentions(text):
            self._words(text[position : mention.start])
            position = mention.end
            self._refer(self.names.numbered(mention.digits))
            first, last = int(mention.range_from or mention.digits), int(mention.digits)
            for number in range(first + 1, last if last - first <= _LONGEST_RANGE else 0):
                self._add(", ")
                self._refer(self.names.numbered(str(number).zfill(len(mention.digits))))
        self._words(text[position:])

    def _words(self, text: str) -> None:
        position = 0
        for word in _WORD.finditer(text):
            name = (word["file"] or "").rstrip(".")
            end = word.start("file") + len(name) if name else word.end()
            if word["itself"]:
                paths: Sequence[str] = [self.path]
            elif name.isascii() and name.isdigit():
                bare = self.formal and not _COUNTED_NOUN.match(text, end)
                paths = self.names.numbered(name) if bare or name.startswith("0") else ()
            else:
                paths = self.names.linked(self.path, name) if re.search("[0-9.-]", name) else ()
            if paths:
                self._add(text[position : word.start()])
                self._refer(paths)
                position = end
        self._add(text[position:])

    def _refer(self, paths: Sequence[str]) -> None:
        self.references[self.length] = paths if len(paths) == 1 else ()
        self._add(REFERENCE)

    def _add(self, text: str) -> None:
        self.parts.append(text)
        self.length += len(text)


def _until(children: Iterator[Token], closing: str) -> str:
    """Consume the tokens up to a closing one, and give their text."""
    inner = []
    for child in children:
        if child.type == closing:
            break
        inner.append(child)
    return plain_text(Token("inline", "", 0, children=inner))
