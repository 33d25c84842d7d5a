import json
import subprocess
from collections import Counter

import pytest
from markdown_it import MarkdownIt

from tests.support.corpus import CORPUS, HARNESS, needs_corpus
from tests.support.projects import invoke, write_tree

PACKET = ".pi/harness/specs/plan-packet.schema.json"
ADR = ".pi/harness/docs/adrs/0001-gate.md"
TOKEN = "ghp_" + "a1B2c3D4e5" * 4


def packet(*risks, **more):
    properties = {"schema_version": {"const": "1.0.0"}, "risk": {"enum": risks}, **more}
    return {"title": "PlanPacket", "type": "object", "properties": properties}


def git(*arguments):
    identity = ("-c", "user.name=Test", "-c", "user.email=test@example.com")
    subprocess.run(["git", *identity, *arguments], check=True, capture_output=True)


@pytest.fixture
def project(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    files = {
        PACKET: packet("low", "high"),
        ADR: "# ADR 0001: Gate plans\n\nEvery change needs a `PlanPacket`.\n",
        ".pi/harness/docs/adrs/0002-other.md": "# ADR 0002: Other\n\nA `PlanPacketDraft`.\n",
        ".pi/harness/runs/risky/plan-packet.yaml": "owner: 7\nrisk: high\n",
        ".pi/harness/runs/safe/plan-packet.yaml": "risk: low\n",
        ".pi/harness/runs/never-valid/plan-packet.yaml": "risk: none\n",
    }
    write_tree(tmp_path, files)
    git("init", "-b", "main")
    git("add", ".")
    git("commit", "-m", "Start")
    return tmp_path


def test_nothing_changed(project):
    result = invoke("diff", "main")
    assert (result.exit_code, result.stdout.splitlines()[-1]) == (0, "1 schema: 1 unchanged.")


def test_text_names_the_example_the_version_the_runs_and_the_adrs(project):
    write_tree(project, {PACKET: packet("low", "med")})
    result = invoke("diff", "main")
    assert result.exit_code == 1
    assert result.stdout.splitlines() == [
        "plan-packet.schema.json: breaking",
        "  breaking    `risk` no longer accepts `high`.",
        '              Valid before, not now: {"risk": "high"}',
        "  compatible  `risk` now also accepts `med`.",
        "  This breaks documents, but the major version is still 1.",
        "  Models of the old schema would reject some new documents, at `risk`.",
        f"  Cited by {ADR} (Gate plans)",
        "",
        "1 stored run would no longer be valid:",
        "  .pi/harness/runs/risky/plan-packet.yaml:2: `risk` must be one of `low`, `med`.",
        "",
        "1 schema: 1 breaking.",
    ]


def test_json_between_two_revisions_from_a_sub_folder(project, monkeypatch):
    write_tree(project, {PACKET: packet("low")})
    git("commit", "-am", "Narrow")
    write_tree(project, {PACKET: packet("low", "high")})
    monkeypatch.chdir(project / ".pi/harness/docs")
    found = json.loads(invoke("diff", "HEAD~1", "HEAD", "--format", "json").stdout)
    assert [(c["schema"], c["pointer"], c["kind"]) for c in found["changes"]] == [
        ("plan-packet.schema.json", "/properties/risk", "breaking")
    ]
    assert [run["run_id"] for run in found["affected_runs"]] == ["risky"]


@pytest.mark.parametrize(("kind", "exit_code"), [("integer", 0), ("string", 1)])
def test_a_stored_run_decides_on_a_new_field_of_an_open_object(project, kind, exit_code):
    write_tree(project, {PACKET: packet("low", "high", owner={"type": kind}, other={"const": 1})})
    result = invoke("diff", "main", "--format", "json")
    kinds = {change["field"]: change["kind"] for change in json.loads(result.stdout)["changes"]}
    assert result.exit_code == exit_code
    assert kinds == {"owner": "breaking" if exit_code else "compatible", "other": "compatible"}


def test_other_runs(project, tmp_path_factory):
    runs = write_tree(tmp_path_factory.mktemp("runs"), {"theirs/plan-packet.json": {"risk": "low"}})
    write_tree(project, {PACKET: packet("high")})
    found = json.loads(invoke("diff", "main", "--runs", runs, "--format", "json").stdout)
    assert [run["run_id"] for run in found["affected_runs"]] == ["theirs"]


def test_a_folder_wins_over_a_revision_of_its_name(project):
    write_tree(project, {"main/gone.schema.json": {}})
    assert "The schema was removed." in invoke("diff", "main").stdout


def test_schema_text_stays_text_and_secrets_are_masked(project):
    hostile = (
        "` <img src=x> [a](https://example.com) `",
        "``<b>x</b>",
        "\x1b[2J\n```\n<hr>",
        TOKEN,
    )
    old = packet(*hostile, **{hostile[0]: {"type": "string"}})
    write_tree(project, {"old/plan-packet.schema.json": old})
    outputs = [
        invoke("diff", "old", "--format", form).stdout for form in ("markdown", "text", "json")
    ]
    html = MarkdownIt().render(outputs[0])
    assert "<details>" in html
    assert not any(tag in html for tag in ("<img", "<a ", "<b>", "<hr"))
    assert not any(TOKEN in output or "\x1b" in output for output in outputs)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("no-such",), "no-such is neither a folder nor a git revision."),
        (("--", "--all"), "--all is neither a folder nor a git revision."),
        ((".pi/harness/docs",), "holds no JSON Schema."),
        (("main", "--runs", "absent"), "absent is not a folder."),
    ],
)
def test_refusals(project, arguments, message):
    result = invoke("diff", *arguments)
    assert (result.exit_code, result.stdout) == (2, "")
    assert message in result.stderr


@needs_corpus
def test_the_real_harness_history():
    result = invoke("diff", CORPUS / "specs-older", HARNESS / "specs", "--format", "json")
    schemas = {one["schema"].partition(".")[0]: one for one in json.loads(result.stdout)["schemas"]}
    totals = Counter(one["status"] for one in schemas.values())
    assert totals == {"breaking": 2, "compatible": 9, "unchanged": 1, "added": 33}
    assert schemas["plan-hypothesis-eval"]["status"] == "unchanged"
    assert {n for n, one in schemas.items() if one["kept_major_version"]} == {
        "plan-packet",
        "round-result",
    }


@pytest.mark.parametrize(
    ("definitions", "kind"),
    [
        ({"User": {"type": "object", "required": ["email"]}}, "breaking"),
        ({"Person": {"type": "object"}}, "breaking"),
        ({"User": {"type": ["object", "null"]}}, "compatible"),
    ],
)
def test_a_file_of_definitions_is_compared_by_them(tmp_path, definitions, kind):
    write_tree(
        tmp_path,
        {
            "old/a.schema.json": {"definitions": {"User": {"type": "object"}}},
            "new/a.schema.json": {"definitions": definitions},
        },
    )
    result = invoke("diff", tmp_path / "old", tmp_path / "new", "--format", "json")
    assert {change["kind"] for change in json.loads(result.stdout)["changes"]} == {kind}


def test_a_branch_that_is_behind_is_told_what_to_compare_with(project):
    git("branch", "old")
    write_tree(project, {PACKET: packet("low", "high", "extreme")})
    git("commit", "-am", "Widen")
    assert "lacks" not in invoke("diff", "old").stderr
    git("checkout", "old")
    advised = invoke("diff", "main").stderr.split("`")[1].split()
    assert invoke(*advised[1:]).exit_code == 0
