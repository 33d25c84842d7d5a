"""Works out every file of the package for a schema folder, reusing modules that are still good."""

import json
from collections.abc import Callable, Iterator
from dataclasses import asdict, dataclass
from pathlib import Path

from harnessbook.contracts.errors import FaultySchemasError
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
    inputs: dict[str, str]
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
        return files | {MANIFEST: Manifest(sources, self.inputs, self.plans, digests).as_bytes()}


def plan_package(folder: SchemaFolder, out: Path, old: Manifest) -> Package:
    """Raises `FaultySchemasError`. Only schemas that changed are checked and planned again."""
    package = Package(fixed_files(), {}, {}, {})
    changed = [schema for schema in folder.schemas if not _keep(schema, folder, package, out, old)]
    errors = [finding for finding in folder.findings_about(changed) if finding.severity == "error"]
    if faults := in_order([*errors, *name_clashes(folder)]):
        raise FaultySchemasError(faults)
    planner = Planner(folder)
    for schema in changed:
        module, plan = module_name(schema), planner.plan(schema)
        name = f"{module}.py"
        package.plans[name] = digest(json.dumps([FORMAT, vars(plan)], default=asdict).encode())
        kept = old.intact(out, name) if old.plans.get(name) == package.plans[name] else None
        if kept is None:
            package.pending[name] = plan
        else:
            package.files[name] = kept
        contract = json.dumps(planner.contract(schema), indent=2)
        package.files[f"_schemas/{module}.json"] = f"{contract}\n".encode()
    exports = [Export(s.name, module_name(s), class_name(s)) for s in folder.schemas]
    package.files["__init__.py"] = init_text(exports).encode()
    return package


def _keep(schema: Schema, folder: SchemaFolder, package: Package, out: Path, old: Manifest) -> bool:
    """Take over a schema's files, if neither they nor any schema that it reaches has changed."""
    module = module_name(schema)
    name = f"{module}.py"
    reached = [[each.name, folder.uri(each), each.value] for each in folder.needed_by(schema)]
    package.inputs[name] = digest(json.dumps([FORMAT, reached]).encode())
    if old.inputs.get(name) != package.inputs[name] or name not in old.plans:
        return False
    paths = (name, f"_schemas/{module}.json")
    intact = {path: data for path in paths if (data := old.intact(out, path)) is not None}
    if len(intact) == len(paths):
        package.files.update(intact)
        package.plans[name] = old.plans[name]
    return len(intact) == len(paths)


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
