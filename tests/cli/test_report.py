import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from harnessbook.core.markdown import github_parser, parse_markdown, plain_text
from harnessbook.output import github_text
from harnessbook.output.markdown_report import MAX_BYTES
from tests.support.corpus import REPO
from tests.support.projects import invoke, write_tree
from tests.support.runs import RUNS, in_project, item, packet, ready_run, review_round
from tests.support.sites import parse_html


def report(*args):
    return invoke("report", *args, "--root", REPO)


def test_json_is_the_run_record():
    record = json.loads(report("sample-repaired", "--format", "json").stdout)
    keys = "format run_id verdict reasons approval outcome dag review"
    keys += " evidence_missing findings documents"
    assert set(keys.split()) <= record.keys()
    assert {"status", "critical_path", "order"} <= record["dag"].keys()
    assert {"status", "profile", "profile_source", "covered", "missing"} <= record["review"].keys()


@pytest.mark.parametrize(
    ("run", "code"), [("sample-waived", 0), ("sample-blocked-by-cycle", 1), ("latest", 1)]
)
def test_strict_makes_it_a_gate(run, code):
    assert (report(run).exit_code, report(run, "--strict").exit_code) == (0, code)


def test_a_run_is_named_by_id_or_by_a_folder_anywhere(tmp_path):
    assert report(REPO / "site/runs/sample-waived").stdout == report("sample-waived").stdout
    assert "Ready" in report(write_tree(tmp_path / "loose", ready_run())).stdout


@pytest.mark.parametrize(
    ("run", "message"),
    [("waived", "did you mean sample-waived?"), (REPO / "site/runs", "holds runs")],
)
def test_a_wrong_name_is_explained(run, message):
    result = report(run)
    assert result.exit_code == 2 and message in result.stderr


def test_a_report_replaces_only_a_report_and_stays_out_of_runs(tmp_path):
    write_tree(tmp_path, in_project(ready_run()) | {"notes.md": "mine"})

    def write(name, *options):
        return invoke(
            "report", "latest", "--root", tmp_path, "-o", tmp_path / name, *options
        ).exit_code

    assert [write("r", "--format", name) for name in ("json", "html", "markdown", "json")] == [
        0
    ] * 4
    assert (write("notes.md"), write(f"{RUNS}/run-1/plan-review.md")) == (2, 2)
    assert (tmp_path / "notes.md").read_text() == "mine"


def test_html_is_one_small_file():
    text = report("sample-repaired", "--format", "html").stdout
    elements = list(parse_html(text).walk())
    ids = {f"#{element.attrs.get('id')}" for element in elements}
    assert len(text.encode()) < 300_000 and not [e for e in elements if "src" in e.attrs]
    assert {e.attrs["href"] for e in elements if "href" in e.attrs} <= ids


def test_markdown_starts_with_the_decision():
    visible, _, folded = report("sample-blocked-by-cycle").stdout.partition("<details>")
    assert "Blocked" in visible and "`/harness-plan`" in visible and "form a cycle" in visible
    assert "```mermaid" in folded and "-. cycle .->" in folded


def test_markdown_fits_a_comment_and_says_what_it_left_out(tmp_path):
    items = [item(f"W{n}", title="é" * 500) for n in range(400)]
    files = ready_run(
        plan_packet=packet(items),
        review_round_r1=review_round(disputes=[f"{n} " * 300 for n in range(300)]),
    )
    text = report(write_tree(tmp_path / "run", files)).stdout
    assert len(text.encode()) <= MAX_BYTES and text.count("<details>") == text.count("</details>")
    assert "the graph of 400 work items" in text and "of 400 under “Work items”" in text


_HOSTILE = st.lists(
    st.sampled_from(
        [*"`|\\*_<>[]()!#@~&$:-\n a1", "![x](http://e/x)", "@user", "</details>", "```"]
    ),
    max_size=12,
).map("".join)


@given(_HOSTILE)
def test_run_text_cannot_break_a_table_mention_a_user_or_load_an_image(words):
    source = "\n".join(github_text.table(["a", "b"], [[github_text.text(words), "end"]]))
    (table,) = parse_markdown(source).tables()
    cell, last = table.rows[0].cells
    assert plain_text(last) == "end"
    for inline in (
        cell,
        *(t for t in github_parser().parse(f"- {github_text.text(words)}") if t.children),
    ):
        kinds = {token.type for token in inline.children if token.markup != "autolink"}
        assert kinds <= {"text", "code_inline"}
        assert not any("@u" in token.content for token in inline.children if token.type == "text")


def test_a_mermaid_label_holds_nothing_that_mermaid_reads():
    assert (
        github_text.mermaid_label('a"] --> b', "`x`\n%%")
        == '"a#34;#93; --#62; b<br>#96;x#96; #37;#37;"'
    )


def test_a_ready_plan_whose_execution_failed_is_not_headed_as_a_pass():
    assert "## ⚠️ Ready, but execution failed: " in report("sample-plan-gap").stdout
    assert 'class="hb-verdict hb-warn"' in report("sample-plan-gap", "--format", "html").stdout
    assert "## ✅ Ready: " in report("sample-repaired").stdout
