"""A Markdown file as lines that keep their own ends, so that an edit changes no other byte."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

from harnessbook.core.files import decode
from harnessbook.core.markdown import Heading, Markdown, github_parser, parse_markdown, plain_text
from harnessbook.sources.adr_fields import Field, read_fields

_BYTE_ORDER_MARK = "\ufeff"
_LINE = re.compile(r"([^\r\n]*+)(\r\n|\r|\n|\Z)")


@dataclass(frozen=True)
class Source:
    """Lines count from 1. The text is not masked, since it is written back."""

    lines: tuple[str, ...]
    ends: tuple[str, ...]
    mark: str = ""

    @classmethod
    def of(cls, data: bytes) -> Self:
        """Raises `UnreadableError` unless `data` is UTF-8."""
        decode(data)
        text = data.decode()
        mark = _BYTE_ORDER_MARK if text.startswith(_BYTE_ORDER_MARK) else ""
        found = _LINE.findall(text, len(mark))[:-1]
        return cls(tuple(line for line, _ in found), tuple(end for _, end in found), mark)

    @property
    def data(self) -> bytes:
        return (self.mark + "".join(map(str.__add__, self.lines, self.ends))).encode()

    @cached_property
    def markdown(self) -> Markdown:
        return parse_markdown("".join(f"{line}\n" for line in self.lines))

    @cached_property
    def fields(self) -> list[Field]:
        return read_fields(self.markdown)

    @property
    def front_matter_end(self) -> int:
        """The line of the closing fence, or 0."""
        first = self.markdown.tokens[0] if self.markdown.tokens else None
        return first.map[1] if first and first.map and first.type == "front_matter" else 0

    @cached_property
    def code_lines(self) -> set[int]:
        blocks = (
            t.map for t in self.markdown.tokens if t.type in ("fence", "code_block") and t.map
        )
        return {index + 1 for start, end in blocks for index in range(start, end)}

    def line(self, number: int) -> str:
        return self.lines[number - 1] if 0 < number <= len(self.lines) else ""

    def heading_end(self, heading: Heading) -> int:
        """An underlined heading has more than one line."""
        return (self.markdown.tokens[heading.index].map or [0, heading.line])[1]

    def section_end(self, line: int) -> int:
        """The last line with text between `line` and the next heading."""
        following = (heading.line - 1 for heading in self.markdown.headings if heading.line > line)
        return self._last_text(next(following, len(self.lines)))

    def block_end(self, line: int) -> int:
        """The last line of the paragraph, list or table that holds `line`."""
        spans = (token.map for token in self.markdown.tokens if token.map and not token.level)
        return self._last_text(next((end for start, end in spans if start < line <= end), line))

    def with_span(self, line: int, start: int, end: int, text: str) -> Self:
        old = self.line(line)
        return self.spliced(line - 1, line, [old[:start] + text + old[end:]])

    def with_lines(self, after: int, lines: Sequence[str]) -> Self:
        return self.spliced(after, after, lines)

    def with_block(self, after: int, lines: Sequence[str]) -> Self:
        """Insert `lines` with an empty line on each side."""
        above = [""] if self.line(after).strip() else []
        below = [""] if self.line(after + 1).strip() else []
        return self.with_lines(after, [*above, *lines, *below])

    def with_block_at_end(self, lines: Sequence[str]) -> Self:
        return self.with_block(self._last_text(len(self.lines)), lines)

    def spliced(self, after: int, last: int, lines: Sequence[str]) -> Self:
        """Put `lines` in the place of those from `after` + 1 to `last`."""
        newline = self.ends[last - 1] if last else ""
        ends = [*self.ends[:after], *[newline] * len(lines), *self.ends[last:]]
        return self._rebuilt([*self.lines[:after], *lines, *self.lines[last:]], ends)

    def with_each(self, replacements: Mapping[int, Sequence[str]]) -> Self:
        """Put any number of lines in the place of each given one. Line 0 is the top."""
        lines: list[str] = []
        ends: list[str] = []
        for number in range(len(self.lines) + 1):
            new = replacements.get(number, self.lines[number - 1 : number] if number else ())
            lines += new
            ends += [self.ends[number - 1] if number else ""] * len(new)
        return self._rebuilt(lines, ends)

    def _rebuilt(self, lines: Sequence[str], ends: Sequence[str]) -> Self:
        """A file whose last line had no end still has none."""
        newline = next(filter(None, self.ends), "\n")
        filled = [end or newline for end in ends]
        if filled and self.ends and not self.ends[-1]:
            filled[-1] = ""
        return replace(self, lines=tuple(lines), ends=tuple(filled))

    def _last_text(self, line: int) -> int:
        while line and not self.line(line).strip():
            line -= 1
        return line


def as_markdown(text: str) -> str:
    """One line that reads as `text`. Code spans stay, and nothing is escaped without need."""
    shown = "".join(map(plain_text, github_parser().parseInline(text)))
    if shown.replace("`", "") != text.replace("`", ""):
        text = re.sub(r"[\\`*_\[\]<&~]", r"\\\g<0>", text)
    return re.sub(r"(?<= )#(?=#*+$)", r"\\#", text)


def as_link(text: str, href: str) -> str:
    words = re.sub(r"(?<!\\)[\[\]]", r"\\\g<0>", as_markdown(text))
    address = re.sub(r"[ ()<>%#?|\\]", lambda found: f"%{ord(found[0]):02X}", href)
    return f"[{words}]({address})"
