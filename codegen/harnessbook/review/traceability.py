"""Follows each acceptance check to its work and its review, and each changed file to its plan."""

import posixpath
import re
from dataclasses import dataclass
from fnmatch import fnmatchcase

from harnessbook.core.documents import Json
from harnessbook.core.loose import as_list, as_text, as_texts, at
from harnessbook.review.evidence import Evidence
from harnessbook.review.plan import Part, Plan
from harnessbook.review.record import Outcome


@dataclass(frozen=True)
class Trace:
    check: Part
    items: list[Part]
    files: list[str]
    failed: bool
    directives: list[str]


@dataclass(frozen=True)
class Change:
    """A file that the executor changed, and the work items or lakes that planned it."""

    path: str
    planned_by: list[Part]


def trace_checks(plan: Plan, evidence: Evidence, outcome: Outcome | None) -> list[Trace]:
    citing: dict[str, list[Part]] = {}
    for item in plan.items:
        for check_id in item.texts("acceptance_check_ids"):
            citing.setdefault(check_id, []).append(item)
    # The harness writes free text among the failed ids.
    failed = {
        name for text in (outcome["failed_checks"] if outcome else ()) for name in names_in(text)
    }
    directives = {
        text: names_in(text)
        for text in as_texts(evidence.content("repair-brief").get("fix_directives"))
    }
    checks = {check.id for check in plan.checks}
    traces = []
    for check in plan.checks:
        items = citing.get(check.id, [])
        files = list(dict.fromkeys(path for item in items for path in item.texts("files")))
        ids = {item.id for item in items}
        about = [
            text
            for text, names in directives.items()
            if check.id in names or (names & ids and not names & checks)
        ]
        traces.append(Trace(check, items, files, check.id in failed, about))
    return traces


def trace_changes(plan: Plan, evidence: Evidence) -> list[Change]:
    """Unplanned files first. A planned path covers a folder's contents, and may be a glob."""
    changed = as_list(evidence.current("executor-summary").get("files_changed"))
    if not changed:
        return []
    root = _slashed(as_text(evidence.content("run-context").get("project_root")))
    planned: dict[str, list[Part]] = {}
    for part in (*plan.items, *plan.lakes):
        for path in part.texts("files"):
            planned.setdefault(_normal(path, root), []).append(part)
    globs = [pattern for pattern in planned if "*" in pattern]
    changes = []
    for entry in changed:
        path = _normal(_path_of(entry), root)
        steps = path.split("/")[:50]
        covering = [path, *("/".join(steps[:end]) for end in range(1, len(steps)))]
        covering += (
            g for g in globs if fnmatchcase(path, g) or fnmatchcase(path, g.replace("**/", ""))
        )
        parts = {id(part): part for name in covering for part in planned.get(name, ())}
        changes.append(Change(path, list(parts.values())))
    return sorted(changes, key=lambda change: bool(change.planned_by))


def _path_of(entry: Json) -> str:
    return as_text(at(entry, "path") or at(entry, "file") or entry)


def _slashed(path: str) -> str:
    return path.strip().replace("\\", "/")


def _normal(path: str, root: str) -> str:
    path = _slashed(path)
    return posixpath.normpath(path.removeprefix(root.rstrip("/") + "/") if root else path)


def names_in(text: str) -> set[str]:
    """Each id that `text` could name."""
    return {text, *re.findall(r"\w+(?:[-.]\w+)*", text)}
