"""The one reader of ADR logs, whatever their notation."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from harnessbook.core.errors import UnreadableError
from harnessbook.core.files import list_files, read_text
from harnessbook.core.findings import Finding
from harnessbook.core.markdown import MARKDOWN_SUFFIXES, Markdown, parse_markdown
from harnessbook.core.masking import mask_text
from harnessbook.sources.adr_index import AdrIndex, read_index
from harnessbook.sources.adr_names import (
    INDEX_STEMS,
    is_about_the_log,
    named_by_date,
    split_name,
)
from harnessbook.sources.adr_passages import RELATION_WORD, Names, passages
from harnessbook.sources.adr_records import Adr, read_record
from harnessbook.sources.adr_relations import Relation, merge_relations, stated_relations
from harnessbook.sources.adr_status import PARTLY_SUPERSEDED, STATUSES, UNDECIDED

__all__ = ["Adr", "AdrLog", "Relation", "read_adr_log"]

_OTHER_MARKUP = (".adoc", ".asciidoc", ".rst", ".org", ".mdx")


@dataclass(frozen=True)
class AdrLog:
    """Paths are relative to the project. `other_files` are its other Markdown files."""

    records: tuple[Adr, ...]
    other_files: tuple[str, ...]
    findings: tuple[Finding, ...]
    readmes: Mapping[str, str]  # The text of each file that may hold the index.

    def numbered(self, digits: str) -> tuple[Adr, ...]:
        """All that a mention could mean. `42` may be `0042`, but `042` is another log's number."""
        return tuple(self._by_digits.get(digits, ()))

    def reference(self, record: Adr) -> str:
        """The shortest name that means `record` alone, on the command line or in a message."""
        if len(self._by_digits.get(record.digits, ())) == 1:
            return record.digits
        return record.name.stem if len(self.names.by_stem[record.name.stem]) == 1 else record.path

    def supersessions(self) -> dict[str, list[str]]:
        """For each record, those that it supersedes in full."""
        replaced: dict[str, list[str]] = {path: [] for path in self.by_path}
        for relation in self.relations:
            if relation.kind == "supersedes" and not relation.partial:
                replaced[relation.later].append(relation.earlier)
        return replaced

    @cached_property
    def by_path(self) -> dict[str, Adr]:
        return {record.path: record for record in self.records}

    @cached_property
    def names(self) -> Names:
        by_stem: dict[str, list[str]] = {}
        for record in self.records:
            by_stem.setdefault(record.name.stem, []).append(record.path)
        return Names(
            lambda digits: [record.path for record in self.numbered(digits)],
            by_stem,
            frozenset(self.by_path),
        )

    @cached_property
    def relations(self) -> tuple[Relation, ...]:
        order = {adr.path: adr.number for adr in self.records if adr.number is not None}
        stated: list[Relation] = []
        for adr in self.records:
            if RELATION_WORD.search(adr.markdown.text):
                found = passages(adr.path, adr.markdown, adr.fields, self.names)
                stated += stated_relations(adr.path, found, order)
        partly = {adr.path for adr in self.records if adr.status in PARTLY_SUPERSEDED}
        return merge_relations(stated, partly)

    @cached_property
    def index(self) -> AdrIndex | None:
        found = (
            read_index(path, parse_markdown(mask_text(text)), self.names)
            for path, text in self.readmes.items()
        )
        return next(filter(None, found), None)

    @cached_property
    def collisions(self) -> list[list[Adr]]:
        """The records that share a serial number, oldest first."""
        groups: dict[object, list[Adr]] = {}
        for record in self.records:
            if record.digits and not record.name.is_dated:
                groups.setdefault((record.name.series, record.number), []).append(record)
        shared = (group for group in groups.values() if len(group) > 1)
        return [sorted(group, key=lambda adr: (adr.date is None, adr.date)) for group in shared]

    @cached_property
    def _by_digits(self) -> dict[str, list[Adr]]:
        found: dict[str, list[Adr]] = {}
        for record in self.records:
            for digits in {record.digits, str(record.number)} if record.digits else ():
                found.setdefault(digits, []).append(record)
        return found


def read_adr_log(folder: Path, root: Path) -> AdrLog:
    """Bad content gives findings, and a record that cannot be read is still a record."""
    prefix = "" if folder == root else f"{folder.relative_to(root).as_posix()}/"
    every_file = list_files(folder, root)
    files = [name for name in every_file if name.lower().endswith(MARKDOWN_SUFFIXES)]
    names = {name: split_name(name) for name in files}
    # `0002-template.md` may be a decision about templates; its status will tell.
    candidates = {n: parts for n, parts in names.items() if parts.number or not is_about_the_log(n)}
    any_numbered = any(parts.digits for n, parts in candidates.items() if not is_about_the_log(n))
    strays = named_by_date(list(candidates.values()))
    records = []
    findings = list(_in_other_markup(prefix, every_file))
    for name, parts in candidates.items():
        markdown, fault = _parse(folder / name)
        record = read_record(prefix + name, parts, markdown)
        if is_about_the_log(name):
            is_record = record.status in STATUSES and record.status not in UNDECIDED
        else:
            # Among numbered records, a file with neither a serial number nor a status is a note.
            serial = parts.digits and parts not in strays
            is_record = bool(serial or record.status or not any_numbered)
        if is_record:
            records.append(record)
            findings += [Finding.unreadable(record.path, fault)] if fault else []
    records.sort(key=lambda adr: (adr.number is None, adr.number or 0, adr.path))
    others = {prefix + name for name in files} - {record.path for record in records}
    readmes = {}
    for name in files:
        if name.lower().rpartition(".")[0] in INDEX_STEMS:
            with suppress(UnreadableError):  # It is reported as the document that it is.
                readmes[prefix + name] = read_text(folder / name)
    return AdrLog(tuple(records), tuple(sorted(others)), tuple(findings), readmes)


def _parse(file: Path) -> tuple[Markdown, UnreadableError | None]:
    markdown = Markdown("", ())
    try:
        markdown = parse_markdown(mask_text(read_text(file)))
        _ = markdown.front_matter
    except UnreadableError as error:
        return markdown, error
    return markdown, None


def _in_other_markup(prefix: str, names: Sequence[str]) -> Iterator[Finding]:
    for name in names:
        if name.lower().endswith(_OTHER_MARKUP) and split_name(name).number:
            message = "The file is named like a record, but only Markdown is read; convert it."
            yield Finding("unreadable-file", "warning", prefix + name, None, message)
