"""Reads the settings template: a dotenv file with group headers and comments."""

import re
from dataclasses import dataclass
from pathlib import Path

from harnessbook.core.errors import UnreadableError
from harnessbook.core.files import read_text
from harnessbook.core.findings import Finding
from harnessbook.core.masking import mask_text, mask_value
from harnessbook.sources.project import Project

_ASSIGNMENT = re.compile(r"(?:export\s++)?([A-Za-z_]\w*+)\s*+=(.*)")
_VALUE = re.compile(r"""\s*+(?:"((?:\\.|[^"\\])*+)"|'([^']*+)')\s*+(?:#(.*))?""")
_RULE = "-=─━*# \t"


@dataclass(frozen=True)
class Setting:
    group: str
    name: str
    default: str
    commented_out: bool
    comment: str
    line: int


@dataclass(frozen=True)
class Settings:
    """`notes` are the comments that stand above no setting, by group; the first group is ""."""

    path: str
    settings: tuple[Setting, ...]
    notes: dict[str, str]
    findings: tuple[Finding, ...] = ()


def read_settings(path: Path, project: Project) -> Settings:
    name = project.relative(path)
    try:
        return parse_settings(name, read_text(path))
    except UnreadableError as error:
        return Settings(name, (), {}, (Finding.unreadable(name, error),))


def parse_settings(path: str, text: str) -> Settings:
    settings: list[Setting] = []
    notes: dict[str, list[str]] = {"": []}
    findings: list[Finding] = []
    group = ""
    comments: list[str] = []
    for number, line in enumerate(map(str.strip, [*mask_text(text).split("\n"), ""]), start=1):
        commented_out = line.startswith("#")
        body = line.lstrip("#").strip()
        if assignment := _assignment(body, commented_out):
            name, default, remark = assignment
            comment = "\n".join([*comments, remark]).strip()
            default = mask_value({name: default})[name]
            settings.append(Setting(group, name, default, commented_out, comment, number))
            comments = []
        elif line and not commented_out:
            message = "This line is neither a comment nor `NAME=value`."
            findings.append(Finding("setting-syntax", "warning", path, number, message))
        elif body.strip(_RULE) and not body.startswith(("---", "===", "──", "━━", "***")):
            comments.append(body)
        elif body or not line:
            notes[group] += comments
            comments = []
            group = mask_text(body.strip(_RULE)) or group
            notes.setdefault(group, [])
    joined = {group: "\n".join(lines) for group, lines in notes.items()}
    return Settings(path, tuple(settings), joined, tuple(findings))


def _assignment(text: str, commented_out: bool) -> tuple[str, str, str] | None:
    """Name, value and trailing comment."""
    match = _ASSIGNMENT.fullmatch(text)
    if match is None:
        return None
    name, rest = match.groups()
    if quoted := _VALUE.fullmatch(rest):
        return name, quoted[1] or quoted[2] or "", (quoted[3] or "").strip()
    value, _, remark = rest.replace("\t", " ").partition(" #")
    # `# DEBUG=1 turns on the log` is a sentence about a setting.
    if commented_out and (not name.isupper() or len(value.split()) > 2):
        return None
    return name, value.strip(), remark.strip()
