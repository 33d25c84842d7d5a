"""Reads `harnessbook.toml`, or `[tool.harnessbook]` in `pyproject.toml`."""

import difflib
import re
import tomllib
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any

from harnessbook.core.errors import HarnessbookError, UnreadableError
from harnessbook.core.files import read_text
from harnessbook.core.loose import as_list


@dataclass(frozen=True)
class Config:
    """What the user set. Paths are relative to the folder that holds the file."""

    site_name: str | None = None
    site_url: str | None = None
    repo_url: str | None = None
    harness: str | None = None
    schemas: str | None = None
    adrs: str | None = None
    docs: tuple[str, ...] | None = None
    practice_map: str | None = None
    agents_manifest: str | None = None
    settings_template: str | None = None
    runs: str | None = None
    models: str | None = None
    out: str | None = None
    publish_remote: str | None = None
    publish_branch: str | None = None
    ignore: dict[str, tuple[str, ...]] | None = None


def config_file(folder: Path) -> Path | None:
    if (own := folder / "harnessbook.toml").is_file():
        return own
    # A pyproject.toml that does not name us is none of our business, valid or not.
    shared = folder / "pyproject.toml"
    if shared.is_file() and b"harnessbook" in shared.read_bytes() and _table(shared) is not None:
        return shared
    return None


def read_config(path: Path) -> Config:
    table = _table(path) or {}
    known = [field.name for field in fields(Config)]
    for key, value in table.items():
        if key not in known:
            close = difflib.get_close_matches(key.lower(), known, n=1)
            advice = f"did you mean `{close[0]}`?" if close else f"the keys are {', '.join(known)}."
            raise _fault(path, key, f"has the unknown key `{key}`; {advice}")
        if key == "ignore":
            table[key] = _ignored_paths(value, path)
            continue
        values = value if key == "docs" and isinstance(value, list) else [value]
        if not all(isinstance(item, str) and item.strip() and min(item) >= " " for item in values):
            wanted = "a list of paths" if key == "docs" else "one line of text in quotes"
            raise _fault(path, key, f"must give `{key}` {wanted}.")
        if key.endswith("_url") and not re.fullmatch(
            r"""https?://[^\s"'<>/@]+(/[^\s"'<>]*)?""", value
        ):
            raise _fault(path, key, f"must give `{key}` an http(s) URL with no login in it.")
        if key == "docs":
            table[key] = tuple(values)
    return Config(**table)


def _ignored_paths(rules: object, path: Path) -> dict[str, tuple[str, ...]]:
    """The path patterns in which each rule is off."""
    if not isinstance(rules, dict):
        raise _fault(path, "ignore", "must give `ignore` a table of rule names.")
    patterns = {}
    for rule, value in rules.items():
        listed = ["*"] * value if isinstance(value, bool) else as_list(value)
        if not all(isinstance(pattern, str) for pattern in listed):
            raise _fault(path, rule, f"must give `{rule}` true or a list of paths.")
        patterns[rule] = tuple(listed)
    return patterns


def _table(path: Path) -> dict[str, Any] | None:
    try:
        document = tomllib.loads(read_text(path))
    except UnreadableError as error:
        raise HarnessbookError(error.describe(str(path))) from error
    except tomllib.TOMLDecodeError as error:
        raise HarnessbookError(f"{path} is not valid TOML: {error}.") from error
    tools = document.get("tool")
    table = tools.get("harnessbook") if isinstance(tools, dict) else None
    if isinstance(table, dict):
        return table
    return document if path.name == "harnessbook.toml" else None


def _fault(path: Path, key: str, problem: str) -> HarnessbookError:
    text = read_text(path)
    pattern = re.compile(rf"""^[ \t"'\[]*{re.escape(key)}\b""", re.MULTILINE)
    match = pattern.search(text, max(text.find("[tool.harnessbook"), 0))
    line = text.count("\n", 0, match.start()) + 1 if match else None
    return HarnessbookError(f"{path}:{line} {problem}" if line else f"{path} {problem}")
