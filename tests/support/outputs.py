"""Everything that the commands write or print for one project."""

import base64
import json
import os
import re

import pytest
import yaml
from zstandard import FRAME_HEADER, decompress

from harnessbook.run_pages import cache
from harnessbook.sources import runs
from tests.publishing.team import BRANCH, git
from tests.support.corpus import REPO
from tests.support.projects import invoke, read_tree, write_tree
from tests.support.runs import RUNS

SAMPLES = sorted(path.name for path in (REPO / "site/runs").iterdir())


def sample_run(name, change):
    """A sample's files, with `change` applied to each parsed one. Its debate comes along."""
    sources = {
        f"{RUNS}/{name}/{p}": data for p, data in read_tree(REPO / "site/runs" / name).items()
    }
    for debate in (REPO / "site/debates").glob(f"plan-{name}.*"):
        sources[f".pi/harness/debates/{debate.name}"] = debate.read_bytes()
    files = {}
    for path, data in sources.items():
        if path.endswith(".jsonl"):
            files[path] = "".join(
                f"{json.dumps(change(json.loads(line)))}\n" for line in data.splitlines()
            )
        elif path.endswith((".yaml", ".json")):
            files[path] = json.dumps(change(yaml.load(data, yaml.CSafeLoader)), default=str)
        else:
            files[path] = change(data.decode())
    return files


def spiked(value, text, how):
    """`value` with `text` after every string, in place of every scalar, or as a further key."""
    if isinstance(value, dict):
        entries = {key: spiked(entry, text, how) for key, entry in value.items()}
        return entries | ({text: text} if how == "key" else {})
    if isinstance(value, list):
        return [spiked(entry, text, how) for entry in value]
    if how == "after" and isinstance(value, str):
        return f"{value} {text}"
    return text if how == "instead" else value


def every_output(folder, files):
    """Bytes by a name that says where they went; a terminal's start with `printed`."""
    root = write_tree(folder / "project", files)
    found = {}

    def run(*words, codes=(0, 1)):
        result = invoke(*words, "--root", root)
        assert result.exit_code in codes, result.output
        options = " ".join(word for word in words if isinstance(word, str))
        found[f"printed {len(found)} by {options}"] = result.output_bytes

    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("HARNESSBOOK_CACHE_DIR", str(folder / "cache"))
        patch.setattr(cache, "FEWEST_CACHED", 1)
        patch.setattr(runs, "SETTLING_NANOSECONDS", -(10**9))
        run("build", "--strict", "--out", folder / "out/site")
        run("export", "--out", folder / "out/export")
        run("models", "--out", folder / "out/models", codes=(0, 2))
        for form in ("text", "json", "github"):
            run("check", "--runs", "--format", form)
        for form in ("text", "json"):
            run("adr", "list", "--format", form, codes=(0, 2))
        other = write_tree(folder / "other", {"valid.schema.json": {"type": "integer"}})
        for form in ("text", "markdown", "json"):
            run("diff", other, "--format", form, codes=(0, 1, 2))
        for number, name in enumerate(sorted(os.listdir(root / RUNS))):
            run("report", root / RUNS / name, "--strict")
            for suffix in ("md", "html", "json"):
                run("report", root / RUNS / name, "-o", folder / f"out/reports/{number}.{suffix}")
        _add_remote(root, folder / "remote.git")
        run("publish", "--all", "--yes", codes=(0,))
        git(folder, "clone", "--branch", BRANCH, "remote.git", "out/published")
        found["commit message"] = git(folder / "remote.git", "log", BRANCH).encode()
        run("adr", "new", "A draft", "--from-run", "latest", codes=(0, 2))
    found |= {p: data for p, data in read_tree(root).items() if p.endswith("-a-draft.md")}
    found |= {p: data for p, data in read_tree(folder / "out").items() if "/.git/" not in p}
    found["cache"] = cached_bytes(folder / "cache")
    for name, data in list(found.items()):
        for image in re.findall(rb"svg\+xml;base64,([\w+/=]+)", data):
            found[f"image in {name}"] = base64.b64decode(image)
    return found


def _add_remote(root, bare):
    git(root, "init", "--template=", "-b", "main")
    git(root, "init", "--template=", "-b", "main", "--bare", bare)
    git(root, "add", ".", f":!{RUNS}")
    git(root, "commit", "--allow-empty", "-m", "Docs")
    git(root, "remote", "add", "origin", bare)
    git(root, "push", "origin", "main")


def cached_bytes(folder):
    """Every entry and memo, and each packed page unpacked."""
    entries = [path.read_bytes() for path in folder.rglob("*") if path.is_file()]
    pages = [data[data.index(FRAME_HEADER) :] for data in entries if FRAME_HEADER in data]
    return b"".join([*entries, *map(decompress, pages)])
