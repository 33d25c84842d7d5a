"""Writes a Pydantic package from a schema folder, or says where an existing one is stale.

When nothing changed, digests alone show it, and no schema is parsed.
"""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from harnessbook.contracts.manifest import Manifest, sources_digest
from harnessbook.core.errors import HarnessbookError
from harnessbook.core.writes import OutputFolder, written_by

if TYPE_CHECKING:
    from harnessbook.contracts.package import Package


@dataclass(frozen=True)
class Written:
    """How many schemas the package has, and which of its files were written or removed."""

    schemas: int
    changed: list[str]


def write_models(schemas: Path, root: Path, out: Path) -> Written:
    """Bring the package in `out` up to date with the folder `schemas` in the project at `root`."""
    output = OutputFolder(out, "models")
    out = out.resolve()
    old, sources = Manifest.read(out), sources_digest(schemas, root)
    if files := old.current_files(out, sources):
        output.replace(files)  # Clears what a killed run may have left.
        return Written(len(old.plans), [])
    package = _plan(schemas, root, out, old)
    changed = list(package.differences(out, old))
    output.replace(package.generate(sources))
    return Written(len(package.plans), changed)


def stale_models(schemas: Path, root: Path, out: Path) -> dict[str, str]:
    """Each stale file of the package in `out`, with a phrase such as `is out of date`.

    Writes nothing and never imports the generator. Raises `FaultySchemasError`.
    """
    out = out.resolve()
    old = Manifest.read(out)
    if old.current_files(out, sources_digest(schemas, root)):
        return {}
    return _plan(schemas, root, out, old).differences(out, old)


def has_models(out: Path) -> bool:
    """Whether a package was ever generated in `out`."""
    return written_by(out) == "models"


def _plan(schemas: Path, root: Path, out: Path, old: Manifest) -> Package:
    from harnessbook.contracts.package import plan_package
    from harnessbook.sources.schemas import read_schemas

    folder = read_schemas(schemas, root)
    if not folder.schemas and not folder.findings:
        raise HarnessbookError(f"{schemas} holds no JSON Schema.")
    return plan_package(folder, out, old)
