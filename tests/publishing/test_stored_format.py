"""What the branch stores, and what others may have done to it."""

import json
from pathlib import Path

import jsonschema
import pytest

from harnessbook.core.errors import UnreadableError
from harnessbook.publishing.records import MARKER_SCHEMA, RECORD_SCHEMA, StoredRun
from harnessbook.review.contracts import Contracts
from harnessbook.run_records import local_runs
from harnessbook.sources.project import open_project
from tests.publishing.record_schema import schema_text
from tests.publishing.team import BRANCH, MARKER, git
from tests.support.corpus import CORPUS, REPO, needs_corpus
from tests.support.projects import read_tree
from tests.support.runs import judged, ready_run

# Every later release must open this branch. Never regenerate it; add a folder for a new format.
FORMAT_1 = Path(__file__).parent / "format-1"


def test_the_schema_is_what_the_record_type_gives():
    advice = "run `python -m tests.publishing.record_schema`"
    assert RECORD_SCHEMA.read_text("utf-8") == schema_text(), advice
    for path in (RECORD_SCHEMA, MARKER_SCHEMA):
        jsonschema.Draft202012Validator.check_schema(json.loads(path.read_bytes()))


@pytest.mark.parametrize("root", [REPO, pytest.param(CORPUS / "ultimate-pi", marks=needs_corpus)])
def test_real_records_meet_the_schema_and_come_back_unchanged(root):
    validator = jsonschema.Draft202012Validator(json.loads(RECORD_SCHEMA.read_bytes()))
    records = [run.record(Contracts(None)) for run in local_runs(open_project(root))]
    assert records
    for record in records:
        validator.validate(record)
        assert StoredRun.read(StoredRun.of(record).load(), "").record(None) == record


def test_a_branch_in_format_1_opens(team):
    stored = read_tree(FORMAT_1)
    old = team.clone()
    git(old.path, "switch", "--orphan", BRANCH)
    old.push(stored)
    team.first.add_run("new").add_run("taken-down").publish("--all")

    assert team.runs == {"new", "sample-blocked-by-cycle", "sample-plan-gap", "unreadable"}
    for path in stored.keys() - {MARKER}:
        assert team.text(path) == stored[path].decode().strip()
    verdicts = {n["id"]: n["status"] for n in team.json("links.json")["nodes"]}
    assert verdicts["run:sample-blocked-by-cycle"] == "blocked"
    assert "Show a delivery date" in team.text("runs/sample-plan-gap.html")


def test_a_newer_format_is_refused_and_added_keys_are_kept(team):
    team.first.add_run("one").add_run("two").publish("one")
    editor = team.clone("--branch", BRANCH)
    marker, record = team.json(MARKER), team.json("data/one.json")
    editor.push({MARKER: {"format": 2}})
    assert "is in format 2" in team.first.refusal("two")
    editor.push({MARKER: marker, "data/one.json": {"format": 2}})
    assert "data/one.json is in format 2" in team.first.refusal("--remove", "data/one.json")
    editor.push({MARKER: "<<<<<<<"})
    assert "restore it from the branch's history" in team.first.refusal("two")

    editor.push({MARKER: marker | {"later": 1}, "data/one.json": record | {"later": 2}})
    team.first.publish("two")
    assert (team.json(MARKER)["later"], team.json("data/one.json")["later"]) == (1, 2)


def test_a_faulty_record_stops_a_publish_until_it_is_removed(team):
    team.first.add_run("one").add_run("two").publish("one")
    team.edit_branch({"data/bad.json": "{", "data/twin.json": team.json("data/one.json")})
    assert "take it down with `--remove data/bad.json`" in team.first.refusal("two")
    error = team.first.refusal("two", "--remove", "data/bad.json")
    assert "data/twin.json has the same run id as data/one.json" in error
    team.first.publish("two", "--remove", "data/bad.json", "--remove", "data/twin.json")
    assert team.runs == {"one", "two"}


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"verdict": "superb"}, "`verdict` must be one of"),
        ({"run_id": "../../index"}, "`run_id` must match"),
        ({"time": "yesterday"}, "`time` must match"),
        ({"dag": {}}, "`dag` lacks the required field"),
        ({"format": "1"}, "`format` must be"),
        ({"revisions": "\ud800"}, "surrogate"),
        ({"time": "2027-13-01T00:00:00.000Z"}, "no calendar"),
        ({"documents": []}, "not among its documents"),
        ({"later": json.loads("[" * 200 + "]" * 200)}, "nested"),
    ],
)
def test_the_fault_in_a_record_is_named(change, words):
    with pytest.raises(UnreadableError, match=words):
        StoredRun.read(json.dumps(judged(ready_run()) | change).encode(), "")


def test_a_record_written_by_hand_steers_no_path_and_no_markup(team):
    team.first.add_run("one").publish("one")
    task = "<script>alert(1)</script> \0 \ud800"
    record = team.json("data/one.json") | {"run_id": "..", "path": "/etc", "task": task}
    marker = team.json(MARKER)
    marker["files"] += ["data/one.json", "../x", ""]
    team.edit_branch({"data/other.json": record, MARKER: marker})
    before = team.files
    team.first.publish()
    (page,) = team.files - before
    assert page.startswith("runs/")
    assert "&lt;script&gt;alert" in team.text(page)
    assert "\\u0000 \\ud800" in team.text(page)
    assert team.runs == {"one", ".."}


def test_files_that_a_person_added_stay(team):
    team.first.publish()
    added = {"CNAME": "docs.example.com", "data/README.md": "Ours", "sitemap.xml": "Ours"}
    team.edit_branch(added)
    team.first.add_run("one").publish("one")
    assert {path: team.text(path) for path in added} == added

    team.first.push({"harnessbook.toml": 'site_url = "https://docs.example.com"'})
    assert "sitemap.xml was not written by harnessbook" in team.first.refusal()


def test_a_persons_file_is_not_buried_under_a_folder(team):
    team.first.publish()
    team.edit_branch({"runs": "Ours"})
    assert f"{BRANCH}:runs was not written" in team.first.add_run("one").refusal("one")
