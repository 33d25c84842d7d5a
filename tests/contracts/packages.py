"""Generated packages, imported, and how far they agree with their schemas."""

import importlib.util
import itertools
import json
import sys
import warnings
from collections import Counter

from pydantic import ValidationError

from harnessbook.contracts.errors import FaultySchemasError
from harnessbook.contracts.models import write_models
from tests.support.documents import SchemaFolder
from tests.support.projects import write_tree

_numbers = itertools.count()


def import_package(folder):
    """Under a new name each time, so that no module of an earlier package is reused."""
    name = f"generated_package_{next(_numbers)}"
    spec = importlib.util.spec_from_file_location(name, folder / "__init__.py")
    sys.modules[name] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(sys.modules[name])
    return sys.modules[name]


def package_for(root, schemas):
    """Write {file name: schema} under root/specs, and import root/models made from them."""
    write_tree(root / "specs", schemas)
    write_models(root / "specs", root, root / "models")
    return import_package(root / "models")


def same_json(one, other):
    """Equal as JSON: `1` is `1.0`, but not `true`."""
    if isinstance(one, dict) and isinstance(other, dict):
        return one.keys() == other.keys() and all(same_json(one[k], other[k]) for k in one)
    if isinstance(one, list) and isinstance(other, list):
        return len(one) == len(other) and all(map(same_json, one, other))
    return one == other and isinstance(one, bool) == isinstance(other, bool)


def outcome(model, document, valid):
    """`right`, or how the model errs on the document, given as Python values or as JSON text."""
    for load, data in (
        (model.model_validate, document),
        (model.model_validate_json, json.dumps(document)),
    ):
        try:
            loaded = load(data)
        except ValidationError:
            if valid:
                return "wrongly rejected"
            continue
        if not valid:
            return "wrongly accepted"
        with warnings.catch_warnings(action="error"):
            dumps = (loaded.model_dump(), json.loads(loaded.model_dump_json()))
        if not all(same_json(dump, document) for dump in dumps):
            return "changed by a dump"
    return "right"


def folder_outcomes(specs, scratch, *, every=1):
    """On seeded valid documents and every `every`-th mutation, judged by another validator."""
    write_models(specs, specs, scratch / "models")
    package, folder = import_package(scratch / "models"), SchemaFolder(specs)
    tally = Counter()
    for name in folder.schemas:
        mutations = itertools.islice(folder.mutations(name), 0, None, every)
        for document in (*folder.valid_documents(name), *(one.document for one in mutations)):
            valid = folder.accepts(name, document)
            tally[outcome(package.model_for(name), document, valid)] += 1
            tally["valid" if valid else "invalid"] += 1
    return tally


def suite_outcomes(suite, scratch, *, every=1):
    """On the JSON Schema test suite. Yields each case's description and outcome."""
    files = sorted(suite.glob("*.json"))
    groups = [group for file in files for group in json.loads(file.read_text("utf-8"))]
    for number, group in enumerate(groups[::every]):
        try:
            schemas = {"case.schema.json": json.dumps(group["schema"])}
            model = package_for(scratch / str(number), schemas).model_for("case.schema.json")
        except FaultySchemasError:
            # The suite serves its remote documents from this address.
            if "localhost:1234" not in json.dumps(group["schema"]):
                raise
            model = None
        for case in group["tests"]:
            result = outcome(model, case["data"], case["valid"]) if model else "needs a remote"
            yield f"{group['description']}: {case['description']}", result
