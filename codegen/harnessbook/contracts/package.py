"""Works out every file of the package for a schema folder, reusing modules that are still good."""

import json
from collections.abc import Callable, Iterator
from dataclasses import asdict, dataclass
from pathlib import Path

from harnessbook.contracts.generator import module_text
from harnessbook.contracts.manifest import FORMAT, MANIFEST, Manifest, digest, on_disk
from harnessbook.contracts.module_plans import ModulePlan, Planner
from harnessbook.contracts.names import class_name, module_name
from harnessbook.contracts.package_text import Export, fixed_files, init_text
from harnessbook.core.findings import Finding, in_order
from harnessbook.sources.schema_faults import schema_finding
from harnessbook.sources.schemas import Schema, SchemaFolder


@dataclass(frozen=True)
class Package:
    """`files` are known. The modules in `pending` still need the generator."""

    files: dict[str, bytes]
    pending: dict[str, ModulePlan]
    plans: dict[str, str]

    def differences(self, out: Path, old: Manifest) -> dict[str, str]:
        """How each file in `out` that is not as it should be differs."""
        found = dict.fromkeys(old.files.keys() - self.files.keys(), "has no schema any more")
        for name in (*self.files, *self.pending):
            present = on_disk(out, name)
            if present is None:
                found[name] = "is missing"
            elif present != self.files.get(name):
                found[name] = "is out of date"
        return {name: found[name] for name in sorted(found)}

    def generate(self, sources: str) -> dict[str, bytes]:
        files = self.files | {
            name: module_text(plan).encode() for name, plan in self.pending.items()
        }
        digests = {name: digest(data) for name, data in files.items()}
        # The manifest is written last, so it never vouches for a run that was killed.
        return files | {MANIFEST: Manifest(sources, self.plans, digests).as_bytes()}


def plan_package(folder: SchemaFolder, out: Path, old: Manifest) -> Package:
    """`folder` must be free of `model_faults`."""
    planner = Planner(folder)
    package = Package(fixed_files(), {}, {})
    for schema in folder.schemas:
        module, plan = module_name(schema), planner.plan(schema)
        name = f"{module}.py"
        package.plans[name] = digest(json.dumps([FORMAT, vars(plan)], default=asdict).encode())
        kept = old.intact(out, name) if old.plans.get(name) == package.plans[name] else None
        if kept is None:
            package.pending[name] = plan
        else:
            package.files[name] = kept
        contract = json.dumps(planner.contract(schema), indent=2, ensure_ascii=False)
        package.files[f"_schemas/{module}.json"] = f"{contract}\n".encode()
    exports = [Export(s.name, module_name(s), class_name(s)) for s in folder.schemas]
    package.files["__init__.py"] = init_text(exports).encode()
    return package


def model_faults(folder: SchemaFolder) -> list[Finding]:
    """All that keeps a package from being generated."""
    errors = [finding for finding in folder.findings if finding.severity == "error"]
    return in_order([*errors, *name_clashes(folder)])


def name_clashes(folder: SchemaFolder) -> Iterator[Finding]:
    """Schemas that would have the same class or the same module, or no usable one."""

    def repeats(name_of: Callable[[Schema], str]) -> Iterator[tuple[Schema, str, Schema]]:
        first: dict[str, Schema] = {}
        for schema in folder.schemas:
            if first.setdefault(name := name_of(schema), schema) is not schema:
                yield schema, name, first[name]

    for schema, name, other in repeats(class_name):
        cause = f"gives the class `{name}`, as {other.name} does; give one of them another title"
        yield schema_finding("duplicate-title", schema, "/title" if schema.title else "", cause)
    for schema, name, other in repeats(module_name):
        cause = f"gives the module `{name}`, as {other.name} does; rename one of the files"
        yield schema_finding("duplicate-module", schema, "", cause)
    for schema in folder.schemas:
        if not schema.name.isprintable():
            cause = "has a file name that is not printable UTF-8; rename the file"
            yield schema_finding("invalid-schema", schema, "", cause)
