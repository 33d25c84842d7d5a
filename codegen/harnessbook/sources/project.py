"""Finds a project's root and the places of its parts."""

import os
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from harnessbook.core.errors import HarnessbookError, UnreadableError
from harnessbook.core.files import may_read, read_text
from harnessbook.sources.config import Config, config_file, read_config

HARNESS_FOLDER = ".pi/harness"
ADR_FOLDERS = (
    "adrs",
    "doc/adr",
    "docs/adr",
    "docs/adrs",
    "docs/decisions",
    "docs/architecture/decisions",
)


@dataclass(frozen=True)
class Project:
    """Absolute paths. A part that the project lacks is None."""

    root: Path
    name: str
    site_url: str | None
    repo_url: str | None
    harness: Path | None
    schemas: Path | None
    adrs: Path | None
    docs: tuple[Path, ...]
    practice_map: Path | None
    agents_manifest: Path | None
    settings_template: Path | None
    runs: Path | None
    models: Path
    out: Path
    publish_remote: str
    publish_branch: str
    ignore: dict[str, tuple[str, ...]]

    def relative(self, path: Path) -> str:
        """How pages and findings name a file of the project."""
        return path.relative_to(self.root).as_posix()

    @cached_property
    def prefix(self) -> str:
        """The project's folder within its git repository; `.` at the top, or outside git."""
        return self.root.relative_to(repository_root(self.root) or self.root).as_posix()

    def refuse_output_in_sources(self, out: Path) -> None:
        target = Path(os.path.realpath(out))
        if self.root.is_relative_to(target):
            raise HarnessbookError(f"{out} holds the project; give --out a folder of its own.")
        for source in (self.runs, self.schemas, self.adrs, self.harness):
            if source and source != self.root and target.is_relative_to(source.resolve()):
                raise HarnessbookError(
                    f"{out} is inside the source folder {self.relative(source)}; "
                    "give --out a folder of its own."
                )


def open_project(root: Path | None = None) -> Project:
    """The project at `root`, or else the one that holds the working directory."""
    root = (root or find_root(Path.cwd())).resolve()
    if not root.is_dir():
        raise HarnessbookError(f"{root} is not a folder.")
    file = config_file(root)
    config = read_config(file) if file else Config()

    def given(key: str, name: str, *, folder: bool | None) -> Path:
        path = Path(os.path.normpath(root / name.replace("\\", "/")))
        kind = {True: "folder", False: "file", None: "file or folder"}[folder]
        if not (path.is_relative_to(root) and _usable(path, root, folder)):
            raise HarnessbookError(f"{file} sets `{key}` to {name}, not a {kind} in the project.")
        return path

    def part(key: str, *usual: Path | None, folder: bool = True) -> Path | None:
        if name := getattr(config, key):
            return given(key, name, folder=folder)
        return next((path for path in usual if path and _usable(path, root, folder)), None)

    harness = part("harness", root / HARNESS_FOLDER)

    def in_harness(name: str) -> Path | None:
        return harness / name if harness else None

    return Project(
        root=root,
        name=config.site_name or root.name,
        site_url=config.site_url,
        repo_url=config.repo_url,
        harness=harness,
        schemas=part("schemas", in_harness("specs"), root / "schemas"),
        adrs=part("adrs", in_harness("docs/adrs"), *_adr_folders(root)),
        docs=tuple(given("docs", name, folder=None) for name in config.docs or ()),
        practice_map=part("practice_map", in_harness("docs/practice-map.md"), folder=False),
        agents_manifest=part("agents_manifest", in_harness("agents.manifest.json"), folder=False),
        settings_template=part(
            "settings_template", in_harness("env.harness.template"), folder=False
        ),
        # Runs are git-ignored, so a configured folder may be absent from a fresh clone.
        runs=None
        if config.runs and not (root / config.runs).exists()
        else part("runs", in_harness("runs")),
        models=root / (config.models or "generated/harness_models"),
        out=root / (config.out or "_site"),
        publish_remote=config.publish_remote or "origin",
        publish_branch=config.publish_branch or "harnessbook-site",
        ignore=config.ignore or {},
    )


def find_root(start: Path) -> Path:
    """The nearest folder with a config or a harness, else with schemas or ADRs, else `start`."""
    folders = list(_upward(start.resolve()))
    for folder in folders:
        if (folder / HARNESS_FOLDER).is_dir() or config_file(folder):
            return folder
    for folder in folders:
        # From docs/, `adrs` is there too; the log's usual name is from the folder above.
        if folder.name == "docs" and folder.parent in folders:
            continue
        if any(path.is_dir() for path in (folder / "schemas", *_adr_folders(folder))):
            return folder
    return start


def repository_root(folder: Path) -> Path | None:
    return next((up for up in (folder, *folder.parents) if (up / ".git").exists()), None)


def _upward(start: Path) -> Iterator[Path]:
    """Up to the git repository's top. Outside git, stop below the home or top folder."""
    top = repository_root(start)
    yield start
    for folder in start.parents:
        if not folder.is_relative_to(top) if top else folder in (Path.home(), folder.parent):
            return
        yield folder


def _adr_folders(root: Path) -> Iterator[Path]:
    if may_read(pointer := root / ".adr-dir", root):
        try:
            yield Path(os.path.normpath(root / read_text(pointer).strip()))
        except UnreadableError as error:
            raise HarnessbookError(error.describe(str(pointer))) from error
    yield from (root / name for name in ADR_FOLDERS)


def _usable(path: Path, root: Path, folder: bool | None) -> bool:
    if os.path.isdir(path):
        return folder is not False and path.resolve().is_relative_to(root)
    return not folder and may_read(path, root)
