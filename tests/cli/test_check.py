import json

import pytest

from harnessbook.checks.rules import RULES
from tests.support.corpus import CORPUS, REPO, needs_corpus
from tests.support.harness import H, harness
from tests.support.projects import invoke, write_tree
from tests.support.runs import in_project, item, packet, ready_run
from tests.support.sites import adr, build

MAP = f"{H}/docs/practice-map.md"


def findings(root, *options):
    found = json.loads(invoke("check", root, "--format", "json", *options).stdout)["findings"]
    assert {finding["rule"] for finding in found} <= RULES.keys()
    return found


def about(tmp_path, path, text, **files):
    found = findings(write_tree(tmp_path, harness(**{path: text}, **files)))
    return [(f["rule"], f["severity"], f["line"], f["message"]) for f in found if f["path"] == path]


@pytest.mark.parametrize(
    ("text", "rule", "severity", "words"),
    [
        (
            "[a](specs/order.schema.json)",
            "broken-link",
            "error",
            "Did you mean `../specs/order.schema.json`?",
        ),
        (
            "[a](adrs/0020-old-name.md)",
            "broken-link",
            "error",
            "Did you mean `adrs/0020-choice.md`?",
        ),
        ("[a](x.ts) ![b](y.png)", "broken-link", "warning", "`x.ts` or `y.png`"),
        (
            "[a](practice-map.md#harness-stear)",
            "broken-anchor",
            "warning",
            "Did you mean `#harness-steer`?",
        ),
        (
            "ADR 0045, twice: ADR 0045",
            "ambiguous-mention",
            "warning",
            "`0045-choice.md` or `0045-twin.md`",
        ),
        ("`gone.schema.json`", "unknown-mention", "warning", "no schema `gone.schema.json`"),
        (
            "`harness/planning/gone`",
            "unknown-mention",
            "warning",
            "no agent `harness/planning/gone`",
        ),
        ("ADR 0099", "unknown-mention", "note", "another log's record"),
    ],
)
def test_links_and_mentions(tmp_path, text, rule, severity, words):
    ((*found, message),) = about(
        tmp_path, f"{H}/docs/notes.md", f"# Notes\n\nFirst line,\nthen {text}\n"
    )
    assert found == [rule, severity, 4] and words in message


def test_what_only_looks_wrong_is_not_reported(tmp_path):
    text = "`harness/planning/*`, `harness/planning`, `*.schema.json`, `<name>.schema.json`"
    text += " [a](adrs/), [b](../../../../../issues/3)"
    assert about(tmp_path, f"{H}/docs/notes.md", text) == []


def test_a_retired_agent_is_history_in_an_adr_and_an_error_in_the_practice_map(tmp_path):
    text = "`harness/planning/gone`"
    assert [
        f[:2] for f in about(tmp_path / "a", f"{H}/docs/adrs/0001-a.md", adr(1, body=text))
    ] == [("unknown-mention", "note")]
    assert [f[:2] for f in about(tmp_path / "b", MAP, text)] == [("outdated-practice-map", "error")]


def test_the_practice_map_may_not_rest_on_a_superseded_adr(tmp_path):
    newer = {f"{H}/docs/adrs/0030-b.md": adr(30, body="Supersedes ADR 0020.")}
    ((rule, _, _, message),) = about(tmp_path, MAP, "See ADR 0020 and ADR 0021.", **newer)
    assert rule == "outdated-practice-map" and "ADR 0020" in message and "ADR 0030" in message


def test_runs_count_only_when_asked_for(tmp_path):
    write_tree(tmp_path, in_project(ready_run(plan_packet=packet([item("A", ["A"]), item("B")]))))
    assert (invoke("check", tmp_path).exit_code, invoke("check", tmp_path, "--runs").exit_code) == (
        0,
        1,
    )
    assert [finding["rule"] for finding in findings(tmp_path, "--runs")] == [
        "cycle",
        "stored-verdict-differs",
    ]


def test_stale_models(tmp_path):
    write_tree(tmp_path, {"schemas/a.schema.json": {"title": "A", "type": "object"}})
    assert findings(tmp_path) == []
    invoke("models", tmp_path)
    assert findings(tmp_path) == []
    write_tree(
        tmp_path, {"schemas/a.schema.json": {"title": "A", "type": "object", "required": ["b"]}}
    )
    assert [(f["rule"], f["path"]) for f in findings(tmp_path)] == [
        ("stale-models", "generated/harness_models")
    ]


BROKEN = {
    "adrs/0001-a.md": adr(1, body="[a](x.ts)"),
    "adrs/old/0002-b.md": adr(2, body="[a](x.ts)"),
}


@pytest.mark.parametrize(
    ("ignore", "left"),
    [
        ("false", 2),
        ("true", 0),
        ('["adrs/old"]', 1),
        ('"./adrs/old/"', 1),
        ('["**/0001-*.md"]', 1),
        ('["adr"]', 2),
    ],
)
def test_a_rule_can_be_turned_off_by_path(tmp_path, ignore, left):
    site = build(tmp_path, BROKEN | {"harnessbook.toml": f"[ignore]\nbroken-link = {ignore}"})
    assert (
        len(findings(tmp_path / "project"))
        == site["health.html"].text.count("There is no file")
        == left
    )
    assert [
        invoke("check", tmp_path / "project", *flag).exit_code for flag in ([], ["--strict"])
    ] == [0, int(left > 0)]


def test_an_unknown_rule_in_the_config_is_refused(tmp_path):
    result = invoke(
        "check", write_tree(tmp_path, BROKEN | {"harnessbook.toml": "ignore.broken-links = true"})
    )
    assert result.exit_code == 2 and "did you mean `broken-link`?" in result.stderr


def test_annotations_keep_file_names_and_messages_as_text(tmp_path):
    write_tree(
        tmp_path,
        {".git/HEAD": "", "api/schemas/a,b:c\n::error.schema.json": '{"$ref": "100%\\n::x"}'},
    )
    (line,) = invoke("check", tmp_path / "api", "--format", "github").stdout.splitlines()
    assert line.startswith(
        "::error file=api/schemas/a%2Cb%3Ac %3A%3Aerror.schema.json,line=1,title="
    )
    assert "100%25 ::x" in line


def test_our_own_repository_is_clean():
    assert findings(REPO) == []


@needs_corpus
def test_each_known_fault_of_the_corpus_is_found(corpus_site):
    found = findings(CORPUS / "ultimate-pi", "--runs")

    def places(rule, severity=None):
        chosen = (f for f in found if f["rule"] == rule and severity in (None, f["severity"]))
        return [(f["path"].rpartition("/")[2][:4], f["line"]) for f in chosen]

    assert [name for name, _ in places("duplicate-adr-number")] == ["0045", "0052"]
    assert places("ambiguous-mention") == [("0051", 10), ("0055", 40)]
    assert places("broken-link", "error") == [("0049", 9), ("0053", 39)]
    assert [name for name, _ in places("one-sided-amendment")] == [
        "0030",
        "0032",
        "0034",
        "0036",
        "0039",
        "0044",
    ]
    assert {("0033", 8), ("0035", 9)} <= set(places("unknown-mention", "note"))
    assert len(places("index-drift")) == 1 and {name for name, _ in places("schema-violation")} == {
        "rese"
    }
    health = corpus_site["health.html"].text
    assert all(f["message"].replace("`", "") in health for f in found if "/runs/" not in f["path"])
