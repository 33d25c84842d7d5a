"""No secret is in any byte that is written or printed."""

import json
import re

import pytest

from tests.support.harness import H
from tests.support.outputs import SAMPLES, every_output, sample_run, spiked
from tests.support.projects import invoke, read_tree, write_tree
from tests.support.runs import RUNS, in_project, ready_run
from tests.support.secrets import PLANTED
from tests.support.sites import adr

_ALL = "\n\n".join(text for text, _ in PLANTED)
_HIDDEN = re.compile("|".join({re.escape(part) for _, part in PLANTED}).encode(), re.IGNORECASE)
TOKEN, BODY = PLANTED[0]


def leaks(outputs):
    """With the text around each, so that a failure shows the way out."""
    return {
        name: (name.encode() + data)[max(found.start() - 60, 0) : found.end()]
        for name, data in outputs.items()
        if "assets/javascripts" not in name and (found := _HIDDEN.search(name.encode() + data))
    }


@pytest.mark.parametrize("how", ["after", "instead", "key"])
def test_in_every_field_of_the_samples(tmp_path, how):
    files = {}
    for number, name in enumerate(SAMPLES):
        # Each run gets a share, as the whole list in every field would only be slow.
        text = "\n\n".join(text for text, _ in PLANTED[number :: len(SAMPLES)])
        files |= sample_run(name, lambda value, text=text: spiked(value, text, how))
    outputs = every_output(tmp_path, files)
    assert b"[masked]" in outputs["cache"]
    assert leaks(outputs) == {}


def test_in_broken_private_and_unknown_files(tmp_path):
    run = ready_run(
        stack=f"a: b: {_ALL}",
        hypothesis=f"{TOKEN}: 1\n{TOKEN}: 2",
        decomposition=f"a: *{TOKEN}",
        eval_verdict=f"a: !{TOKEN} [",
        steer_state=_ALL.encode("utf-16"),
        benchmark_log={"output": _ALL, "tests": [{"stdout": "swordfish"}]},
        adversary_report={"test_output": "swordfish"},
    )
    private = ("plan-review.md", "events.jsonl", ".env", "agents/a/identity.json", "notes.txt")
    run |= dict.fromkeys((*private, "artifacts/revisions/1/plan-packet.yaml"), "a: swordfish")
    run |= {"trace.json": f'{{"{TOKEN}', f"{TOKEN}.txt": ""}
    files = in_project(run) | in_project(ready_run(), TOKEN) | {".env": "A=swordfish"}
    root = write_tree(tmp_path / "project", files)
    outside = write_tree(tmp_path, {"outside.yaml": "scope: swordfish"}) / "outside.yaml"
    (root / RUNS / "run-1/research-brief.yaml").symlink_to(outside)
    (root / RUNS / "run-1/run-context.yaml").symlink_to(root / ".env")
    assert leaks(every_output(tmp_path, files)) == {}


def test_in_documents_schemas_and_settings(tmp_path):
    texts = [text for text, _ in PLANTED]
    schema = {"description": _ALL, "properties": {"a": {"enum": texts, "default": TOKEN}}}
    files = in_project(ready_run()) | {
        f"{H}/docs/adrs/0001-a.md": adr(1, TOKEN, f"{_ALL}\n\n![a](a.svg) [b]({TOKEN}.md)"),
        f"{H}/docs/adrs/a.svg": f"<svg><text>{TOKEN}</text></svg>",
        f"{H}/docs/adrs/0002-{TOKEN}.md": f"---\n{TOKEN}: [\n---\n# A\n\nStatus: {TOKEN}",
        f"{H}/docs/guide.md": f"# Guide\n\n```\n{_ALL}\n```",
        f"{H}/specs/valid.schema.json": schema,
        f"{H}/specs/plan-packet.schema.json": {"required": [TOKEN], "$ref": f"#/{TOKEN}"},
        f"{H}/agents.manifest.json": {"agents": {"a": {"path": "/home/wren9/a.md"}}},
        f"{H}/env.harness.template": f"# {TOKEN}\nDB_PASSWORD=swordfish\n# KEY={TOKEN}\n",
    }
    assert leaks(every_output(tmp_path, files)) == {}


@pytest.mark.parametrize(
    "words",
    [
        ("report", TOKEN),
        ("build", "/home/wren9/absent"),
        ("diff", TOKEN),
        ("adr", "status", TOKEN, "accepted"),
        ("publish", "--remote", "https://app:swordfish@example.invalid/a.git"),
        ("build", f"--{TOKEN}"),
        ("report", "a", "--format", TOKEN),
        (TOKEN,),
        (f"--{TOKEN}",),
    ],
)
def test_in_the_message_about_a_bad_argument(tmp_path, monkeypatch, words):
    monkeypatch.chdir(write_tree(tmp_path, {"adrs/0001-a.md": adr(1)}))
    result = invoke(*words)
    assert result.exit_code == 2
    assert leaks({"printed": result.output_bytes}) == {}


def test_ids_and_hashes_are_not_secrets(tmp_path):
    kept = [
        "9f86d081884c7d659a2feaa0c55ad015a3bf4f1b2b0b822cd15d6c15b0f00a08",
        "019e272f-3eef-7107-9712-ce281de55707-1778773891854",
        "sha256:2c26b46b68ffc68ff99b453c1d304134",
    ]
    context = {"hashes": kept, "token_usage": {"input": 1200}, "key_paths": ["src/a.py"]}
    root = write_tree(tmp_path, in_project(ready_run(stack=context), kept[1]))
    record = json.loads(invoke("report", "latest", "--root", root, "--format", "json").stdout)
    assert record["run_id"] == kept[1]
    assert context in [document["content"] for document in record["documents"]]


def test_in_the_prose_of_a_schema_that_becomes_a_model(tmp_path):
    field = {"type": "string", "description": _ALL, "examples": [TOKEN], "default": TOKEN}
    schema = {"description": _ALL, "$comment": TOKEN, "properties": {"a": field}}
    write_tree(tmp_path, {"schemas/a.schema.json": schema})
    assert invoke("models", "--root", tmp_path).exit_code == 0
    assert leaks(read_tree(tmp_path / "generated")) == {}
