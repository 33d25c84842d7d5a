"""A diff as text for the terminal, Markdown for a pull request, or JSON for tools."""

import json
import re
import textwrap
from collections import Counter
from collections.abc import Callable, Iterator

from harnessbook.contracts.diff.changes import KINDS, Change, SchemaChanges
from harnessbook.contracts.diff.report import Diff
from harnessbook.core.documents import Json
from harnessbook.core.masking import mask_value
from harnessbook.core.wording import count, listing, one_line

_STATUSES = (*KINDS, "added", "unchanged")
_MOST_FILES = 20
_MARKUP = re.compile(r"[\\`*_\[\]<>&|~@#!]")


def as_json(diff: Diff) -> str:
    changes = [
        {
            "schema": entry.name,
            "pointer": change.pointer,
            "kind": change.kind,
            "message": change.message,
            "field": change.field,
            "old_models_reject": change.widens,
            **({"example": _example(change)} if change.example else {}),
        }
        for entry in diff.schemas
        for change in entry.changes
    ]
    keys = ("run_id", "path", "line", "schema", "message")
    schemas = [
        {
            "schema": entry.name,
            "status": entry.status,
            "old_models_reject": entry.widens,
            "kept_major_version": entry.kept_version,
            "adrs": [path for path, _ in entry.adrs],
        }
        for entry in diff.schemas
    ]
    affected = [{key: getattr(file, key) for key in keys} for file in diff.affected]
    whole = {"changes": changes, "affected_runs": affected, "schemas": schemas}
    return json.dumps(whole, indent=2, ensure_ascii=False) + "\n"


def as_text(diff: Diff) -> str:
    lines = []
    for entry in _changed(diff):
        lines.append(f"{entry.name}: {entry.status}")
        for change in entry.changes:
            lines.append(f"  {change.kind:<11} {change.message}")
            if change.example:
                example = json.dumps(_example(change), ensure_ascii=False)
                lines.append(f"{'':14}Valid before, not now: {example}")
        lines += [f"  {note}" for note in _notes(entry)]
        lines += [f"  Cited by {path} ({title})" for path, title in entry.adrs]
        lines.append("")
    if diff.affected:
        lines += [f"{_runs_heading(diff)}:", *(f"  {line}" for line in _files(diff, str)), ""]
    return "\n".join(map(one_line, [*lines, *_lists(diff, str), _summary(diff)])) + "\n"


def as_markdown(diff: Diff) -> str:
    blocks = ["## Schema changes", _summary(diff)]
    for entry in _changed(diff):
        blocks.append(f"### {_code(entry.name)}: {entry.status}")
        blocks.append("\n".join(map(_markdown_item, entry.changes)))
        blocks += map(_inline, _notes(entry))
        if entry.adrs:
            cited = (f"{_code(path)} ({_escaped(title)})" for path, title in entry.adrs)
            blocks.append(f"Cited by {listing(cited)}.")
    if diff.affected:
        blocks.append(f"### {_runs_heading(diff)}")
        blocks.append("\n".join(f"- {_inline(line)}" for line in _files(diff, _ticked)))
    return "\n\n".join([*blocks, *map(_inline, _lists(diff, _ticked))]) + "\n"


FORMATS: dict[str, Callable[[Diff], str]] = {
    "text": as_text,
    "markdown": as_markdown,
    "json": as_json,
}


def _changed(diff: Diff) -> list[SchemaChanges]:
    changed = (entry for entry in diff.schemas if entry.status in KINDS)
    return sorted(changed, key=lambda entry: _STATUSES.index(entry.status))


def _example(change: Change) -> Json:
    """It may hold a schema's own `default`, so it is masked like any document."""
    return mask_value(change.example.value) if change.example else None


def _notes(entry: SchemaChanges) -> Iterator[str]:
    if entry.kept_version is not None:
        yield f"This breaks documents, but the major version is still {entry.kept_version}."
    if fields := dict.fromkeys(change.field for change in entry.changes if change.widens):
        places = listing((f"`{field}`" if field else "the top level" for field in fields), most=4)
        yield f"Models of the old schema would reject some new documents, at {places}."


def _runs_heading(diff: Diff) -> str:
    runs = {file.run_id for file in diff.affected}
    return f"{count(len(runs), 'stored run')} would no longer be valid"


def _files(diff: Diff, show: Callable[[str], str]) -> Iterator[str]:
    for file in diff.affected[:_MOST_FILES]:
        yield f"{show(f'{file.path}:{file.line or 1}')}: {file.message}"
    if rest := dict.fromkeys(file.run_id for file in diff.affected[_MOST_FILES:]):
        yield f"More in {listing(map(show, rest))}; `--format json` lists them all."


def _lists(diff: Diff, show: Callable[[str], str]) -> Iterator[str]:
    """Unchanged schemas are named only while they are few enough to be news."""
    for status in ("added", "unchanged"):
        names = [show(entry.name) for entry in diff.schemas if entry.status == status]
        if names and (status == "added" or len(names) <= 3):
            yield f"{status.capitalize()}: {listing(names)}."


def _summary(diff: Diff) -> str:
    totals = Counter[str](entry.status for entry in diff.schemas)
    parts = ", ".join(f"{totals[status]:,} {status}" for status in _STATUSES if totals[status])
    return f"{count(len(diff.schemas), 'schema')}: {parts or 'nothing to compare'}."


def _markdown_item(change: Change) -> str:
    item = f"- **{change.kind.capitalize()}:** {_inline(change.message)}"
    if change.example is None:
        return item
    # No line of JSON starts with a backtick, so none can close the fence.
    example = json.dumps(_example(change), indent=2, ensure_ascii=False)
    details = f"<details><summary>Valid before, not now</summary>\n\n```json\n{example}\n```\n\n"
    return f"{item}\n{textwrap.indent(f'{details}</details>', '  ')}\n"


def _inline(sentence: str) -> str:
    """Code spans stay code, and all else is text, whatever a schema has put in it."""
    pieces = re.split(r"(`[^`]+`(?!`))", " ".join(sentence.split()))
    return "".join(piece if index % 2 else _escaped(piece) for index, piece in enumerate(pieces))


def _escaped(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", text)


def _ticked(text: str) -> str:
    return f"`{text}`"


def _code(text: str) -> str:
    return _inline(_ticked(text))
