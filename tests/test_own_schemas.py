"""Our statement of the harness's contracts, and the sample harness in site/ that uses them."""

import hashlib
import json
import re

import pytest
import yaml
from jsonschema import Draft202012Validator

from tests.support.corpus import HARNESS, REPO, needs_corpus
from tests.support.documents import SchemaFolder

OURS = SchemaFolder(REPO / "schemas", check_formats=True)
SITE = REPO / "site"
RUN_FILES = sorted(SITE.glob("runs/*/**/*.yaml"))

# By file stem without its round. Any other run file has its schema's name.
SCHEMA_OF_FILE = {
    "adversary-brief": "plan-adversary-brief",
    "decomposition": "plan-decomposition-brief",
    "executor-summary": "harness-executor-handoff",
    "hypothesis": "plan-hypothesis-brief",
    "hypothesis-validation": "plan-hypothesis-eval",
    "implementation-research": "plan-implementation-research-brief",
    "planning-context": "plan-planning-context",
    "review-round": "plan-review-round-draft",
    "run-context": "harness-run-context",
    "sprint-audit": "plan-sprint-audit-turn",
    "stack": "plan-stack-brief",
    "task-clarification": "plan-task-clarification",
    "validation-turn": "plan-validation-turn",
}
WITHOUT_SCHEMA = {"benchmark-log.yaml"}

each_schema = pytest.mark.parametrize("name", OURS.schemas)


@pytest.fixture(scope="module")
def theirs():
    return SchemaFolder(HARNESS / "specs", check_formats=True)


def named_parts(schema, pointer=""):
    """Every property and definition, at any depth."""
    for keyword in ("properties", "$defs"):
        for name, part in schema.get(keyword, {}).items():
            yield f"{pointer}/{keyword}/{name}", part
            yield from named_parts(part, f"{pointer}/{keyword}/{name}")
    for keyword in ("items", "additionalProperties"):
        if isinstance(schema.get(keyword), dict):
            yield from named_parts(schema[keyword], f"{pointer}/{keyword}")


def cases(name, *folders):
    """Distinct (label, document) pairs. Each folder's limits are probed, so none goes untried."""
    found = {}
    for folder in folders:
        labelled = [("valid", document) for document in folder.valid_documents(name)]
        labelled += [(str(mutation), mutation.document) for mutation in folder.mutations(name)]
        for label, document in labelled:
            found.setdefault(json.dumps(document, sort_keys=True), (label, document))
    return found.values()


def sample_violations(folder, paths):
    return {
        str(path.relative_to(SITE)): errors
        for path in paths
        if (errors := folder.errors(schema_of(path), yaml.safe_load(path.read_bytes())))
    }


def schema_of(path):
    stem = re.sub(r"-(r\d+|consolidated|parallel-probes)$", "", path.stem)
    return f"{SCHEMA_OF_FILE.get(stem, stem)}.schema.json"


def test_there_are_twenty_schemas():
    assert len(OURS.schemas) == 20


@each_schema
def test_schema_is_well_formed_and_names_no_host(name):
    Draft202012Validator.check_schema(OURS.schemas[name])
    assert "$id" not in OURS.schemas[name]


@each_schema
def test_every_field_has_a_description(name):
    schema = OURS.schemas[name]
    parts = [("(root)", schema), *named_parts(schema)]
    assert [pointer for pointer, part in parts if not part.get("description", "").strip()] == []


@needs_corpus
@each_schema
def test_title_is_the_harness_title(name, theirs):
    assert OURS.schemas[name]["title"] == theirs.schemas[name]["title"]


@needs_corpus
@each_schema
def test_verdicts_are_those_of_the_harness_schema(name, theirs):
    verdicts, disagreements = set(), []
    for label, document in cases(name, OURS, theirs):
        expected = theirs.accepts(name, document)
        verdicts.add(expected)
        if OURS.accepts(name, document) != expected:
            disagreements.append(f"{label}: the harness {'accepts' if expected else 'rejects'} it")
    assert disagreements == []
    assert verdicts == {True, False}


def test_sample_runs_meet_our_schemas():
    stated = [path for path in RUN_FILES if schema_of(path) in OURS.schemas]
    assert sample_violations(OURS, stated) == {}
    # A spawn context is never stored, and an execution plan only inside its packet.
    unused = OURS.schemas.keys() - {schema_of(path) for path in stated}
    assert unused == {"harness-spawn-context.schema.json", "plan-execution-plan.schema.json"}


@needs_corpus
def test_sample_runs_meet_the_harness_schemas(theirs):
    governed = [path for path in RUN_FILES if path.name not in WITHOUT_SCHEMA]
    assert sample_violations(theirs, governed) == {}


def test_sample_runs_are_labelled_as_samples():
    readme = (SITE / "runs" / "README.md").read_text(encoding="utf-8")
    runs = [path for path in (SITE / "runs").iterdir() if path.is_dir()]
    assert runs
    for run in runs:
        context = yaml.safe_load((run / "run-context.yaml").read_bytes())
        assert context["run_id"] == run.name
        assert run.name.startswith("sample-")
        assert context["task_summary"].startswith("Sample: ")
        assert f"`{run.name}`" in readme


def test_manifest_lists_every_agent_file_with_its_hash():
    manifest = json.loads((SITE / "agents.manifest.json").read_bytes())
    assert manifest["agents"] == {
        path.relative_to(SITE / "agents").with_suffix("").as_posix(): {
            "path": path.relative_to(REPO).as_posix(),
            "sha256": hashlib.sha256(path.read_bytes()).hexdigest(),
        }
        for path in SITE.glob("agents/**/*.md")
    }
