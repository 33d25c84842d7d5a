"""`adr new`."""

import pytest

from harnessbook.checks.decisions import decision_findings
from tests.support.projects import invoke, read_tree, write_tree
from tests.support.records import BODY, NOTATIONS, adr, listed, log_of, plain_record

DATE = ("--date", "2025-06-07")


def new_record(folder, files, title="Drop it"):
    """The name and the text of the record that `new` adds."""
    write_tree(folder, files)
    adr(folder, "new", title, *DATE)
    [(name, data)] = [item for item in read_tree(folder).items() if item[0] not in files]
    return name, data.decode()


@pytest.mark.parametrize("notation", NOTATIONS)
def test_without_a_template_the_latest_record_is_the_model(tmp_path, notation):
    name, text = new_record(tmp_path, {"0007-use-queues.md": NOTATIONS[notation]})
    entry = listed(tmp_path)[8]
    assert name == "0008-drop-it.md"
    assert (entry["title"], entry["status"], entry["date"]) == ("Drop it", "proposed", "2025-06-07")
    assert "## Context" in text
    assert not any(old in text for old in ("bursts", "queues", "2024", "ops", "ccepted"))
    log = log_of(tmp_path, {})
    old, new = ({f.notation for f in adr.fields if f.name == "status"} for adr in log.records)
    assert new == old
    assert list(decision_findings(log)) == []


@pytest.mark.parametrize(
    ("template", "expected"),
    [
        (
            "# NUMBER. TITLE\r\n\r\nDate: DATE\r\n\r\n## Status\r\n\r\nSTATUS\r\n",
            "# 1. Drop it\r\n\r\nDate: 2025-06-07\r\n\r\n## Status\r\n\r\nProposed\r\n",
        ),
        (
            "# ADR NNNN: Name\n\n- **Status:** Draft | Accepted\n- **Team:** ours\n",
            "# ADR 0001: Drop it\n\n- **Status:** Proposed\n- **Team:** ours\n"
            "- **Date:** 2025-06-07\n",
        ),
        (
            "---\nstatus: {draft | replaced by [x](y.md)}\ndate: {day}\n---\n# {name}\n",
            '---\nstatus: "proposed"\ndate: "2025-06-07"\n---\n# Drop it\n',
        ),
        (
            "# ADR-{number}: {name}\n\nDate:\n\n## Status\n\nProposed\nAccepted\n\n## Why\n",
            "# ADR-0001: Drop it\n\nDate: 2025-06-07\n\n## Status\n\nProposed\n\n## Why\n",
        ),
        (
            "# Name\n\nDate: x\n\n## Status\n\nSay where it stands.\n\nAmends [x](y.md)\n",
            "# Drop it\n\nDate: 2025-06-07\n\n## Status\n\nProposed\n",
        ),
    ],
)
def test_the_logs_template_is_filled_in(tmp_path, template, expected):
    assert new_record(tmp_path, {"template.md": template}) == ("0001-drop-it.md", expected)


@pytest.mark.parametrize(
    ("existing", "expected"),
    [
        (["adr-009-a.md"], "adr-010-drop-it.md"),
        (["9_a_b.md"], "10_drop_it.md"),
        (["0001-a.md", "0004-b.adoc", "old/0003-c.md"], "0005-drop-it.md"),
        (["20240101-a.md"], "20250607-drop-it.md"),
        (["2024-01-01-a.md"], "2025-06-07-drop-it.md"),
        (["0001-a/README.md"], "0002-drop-it/README.md"),
        (["use-a.md"], "drop-it.md"),
    ],
)
def test_the_name_follows_the_log(tmp_path, existing, expected):
    assert new_record(tmp_path, dict.fromkeys(existing, plain_record("A")))[0] == expected


@pytest.mark.parametrize(
    ("title", "name"),
    [
        ("R&D | Café 日本語", "2-r-d-cafe-日本語.md"),
        ("../../etc/x", "2-etc-x.md"),
        ("Use List<T> in __init__ [sic] #", "2-use-list-t-in-init-sic.md"),
        (r"a\|b &amp; *c*", "2-a-b-amp-c.md"),
        ("Template", "2-template-decision.md"),
        ("???", "2-decision.md"),
        ("長" * 200, f"2-{'長' * 30}.md"),
    ],
)
def test_any_title_stays_intact_in_record_and_index(tmp_path, title, name):
    adr(write_tree(tmp_path, {"1-a.md": plain_record("A")}), "index")
    adr(tmp_path, "new", title)
    log = log_of(tmp_path, {})
    assert (log.records[1].path, log.records[1].title) == (name, title)
    assert (log.index.entries[1].record, log.index.entries[1].cells["title"]) == (name, title)


def test_a_folder_that_adr_tools_made(tmp_path, monkeypatch):
    template = "# NUMBER. TITLE\n\nDate: DATE\n\n## Status\n\nSTATUS\n\n## Why\n"
    first = "# 1. Start\n\nDate: 2024-01-01\n\n## Status\n\nAccepted\n" + BODY
    files = {".adr-dir": "log\n", "log/templates/template.md": template, "log/0001-start.md": first}
    monkeypatch.chdir(write_tree(tmp_path, files))
    assert (
        invoke("adr", "new", "Go", "on", "--supersedes", 1, *DATE).stdout == "log/0002-go-on.md\n"
    )
    assert (tmp_path / "log/0002-go-on.md").read_text() == (
        "# 2. Go on\n\nDate: 2025-06-07\n\n## Status\n\nProposed\n\n"
        "Supersedes [1. Start](0001-start.md)\n\n## Why\n"
    )
    assert (
        "\nSuperseded by [2. Go on](0002-go-on.md)\n"
        in (tmp_path / "log/0001-start.md").read_text()
    )
    assert not (tmp_path / "log/README.md").exists()


@pytest.mark.parametrize(
    ("files", "folder"),
    [
        ({}, "docs/adr"),
        ({".adr-dir": "log"}, "log"),
        ({".pi/harness/x": ""}, ".pi/harness/docs/adrs"),
    ],
)
def test_a_project_without_a_log_gets_one(tmp_path, monkeypatch, files, folder):
    monkeypatch.chdir(write_tree(tmp_path, files | {".git/HEAD": ""}))
    assert "has no ADR log" in invoke("adr", "list").stderr
    assert invoke("adr", "new", "Start").stdout == f"{folder}/0001-start.md\n"
    assert invoke("adr", "new", "Go on").stdout == f"{folder}/0002-go-on.md\n"
    assert invoke("adr", "index", "--check").exit_code == 0
    assert list(decision_findings(log_of(tmp_path / folder, {}))) == []


def drafted(root, artifacts, *title):
    files = {f".pi/harness/runs/run-1/artifacts/{name}": value for name, value in artifacts.items()}
    files[".pi/harness/runs/run-1/run-context.yaml"] = {"task_summary": "Smooth the bursts"}
    write_tree(root, files)
    result = invoke("adr", "--root", root, "new", *title, "--from-run", "latest", *DATE)
    written = list(root.glob(".pi/harness/docs/adrs/0001-*.md"))
    return written[0].read_text() if written else result.stderr


def test_a_runs_hypothesis_is_drafted_masked_and_inert(tmp_path):
    hypothesis = {
        "primary": {"claim": "# Queue <b>all</b> `<T>` ![x](y)", "mechanism": "See /home/kim/q."},
        "alternatives": [{"claim": "Scale up.", "key_bet": "It is cheap."}, "Do nothing."],
    }
    assert drafted(tmp_path, {"hypothesis.yaml": hypothesis}, "Queue") == (
        "# ADR 0001: Queue\n\n- **Status:** Proposed\n- **Date:** 2025-06-07\n\n"
        "## Context\n\nSmooth the bursts\n\nDrafted from run `run-1`.\n\n"
        "## Decision\n\n\\# Queue \\<b>all\\</b> `<T>` !\\[x](y)\n\n- Why it works: See ~/q.\n\n"
        "## Alternatives\n\n- Scale up. The bet: It is cheap.\n- Do nothing.\n\n## Consequences\n"
    )


def test_a_runs_own_draft_comes_first_but_cannot_accept_itself(tmp_path):
    draft = "# ADR 99: Split it\n\n## Status\n\nAccepted\n\n## Decision\n\nTwo layers.\n"
    artifacts = {
        "sentrux-manifest-proposal.yaml": {"adr_draft": draft},
        "hypothesis.yaml": {"primary": {"claim": "Other."}},
    }
    assert drafted(tmp_path, artifacts) == (
        "# ADR 0001: Split it\n\n- **Status:** Proposed\n- **Date:** 2025-06-07\n\n"
        "## Decision\n\nTwo layers.\n\n## Source\n\nDrafted from run `run-1`.\n"
    )


def test_a_run_with_nothing_to_draft_from(tmp_path):
    assert "has no ADR draft and no hypothesis" in drafted(tmp_path, {}, "T")


def test_a_section_that_stands_for_a_usual_one_is_kept(tmp_path):
    def record(*sections):
        return "# A\n\nStatus: Accepted\n" + "".join(f"\n## {s}\n\nText.\n" for s in sections)

    usual = {f"{n}-a.md": record("Context", "Decision") for n in (1, 2)}
    for name, latest, kept in (
        ("renamed", record("Context", "Proposal"), ["Context", "Proposal"]),
        ("added", record("Context", "Decision", "Costs in May"), ["Context", "Decision"]),
    ):
        _, text = new_record(tmp_path / name, usual | {"3-a.md": latest})
        assert [line[3:] for line in text.splitlines() if line.startswith("## ")] == kept
