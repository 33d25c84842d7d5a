"""`adr status`, `supersede` and `link`."""

import os

import pytest
from hypothesis import given
from hypothesis import strategies as st

from harnessbook.decisions import workspace
from harnessbook.decisions.source import Source
from tests.support.projects import invoke, read_tree, write_tree
from tests.support.records import BODY, NOTATIONS, adr, jumbled_records, listed, plain_record

PAIR = {"1-a.md": plain_record("A"), "2-b.md": plain_record("B")}


@given(st.text("a\r\n\ufeff\u2028\x0c "))
def test_a_source_gives_its_bytes_back(text):
    assert Source.of(text.encode()).data == text.encode()


@pytest.mark.parametrize("notation", NOTATIONS)
def test_a_status_changes_one_word_and_changes_back(tmp_path, notation):
    text = "\ufeff" + NOTATIONS[notation].replace("\n", "\r\n")
    write_tree(tmp_path, {"0007-a.md": text})
    adr(tmp_path, "status", 7, "rejected")
    entry = listed(tmp_path)[7]
    assert (entry["status"], entry["date"]) == ("rejected", "2024-03-05")
    if notation not in ("dated status", "yaml list"):
        expected = text.replace("Accepted", "Rejected").replace("accepted", "rejected")
        assert read_tree(tmp_path) == {"0007-a.md": expected.encode()}


@pytest.mark.parametrize("notation", NOTATIONS)
def test_relations_are_written_once_on_both_sides(tmp_path, notation):
    text = NOTATIONS[notation].replace("\n", "\r\n")
    write_tree(tmp_path, {f"000{number}-r.md": text for number in (1, 2, 3, 4)})
    commands = [
        ("link", 3, "amends", 2),
        ("link", 3, "amends", 4),
        ("link", 4, "partly-superseded-by", 2),
        ("link", 2, "relates to", 4),
        ("supersede", 1, 3),
        ("supersede", 1, 2),
    ]
    for command in commands:
        adr(tmp_path, *command)
    once = read_tree(tmp_path)
    for command in commands:
        assert "Nothing changed" in adr(tmp_path, *command).stderr
    assert read_tree(tmp_path) == once
    entries = listed(tmp_path)
    assert [e["status"] for e in entries.values()] == ["superseded", *["accepted"] * 3]
    assert {(e["title"], e["date"]) for e in entries.values()} == {("Use queues", "2024-03-05")}
    assert entries[1]["superseded_by"] == ["0002-r.md", "0003-r.md"]
    assert entries[3]["amends"] == ["0002-r.md", "0004-r.md"]
    assert (entries[4]["superseded_by"], entries[4]["partly_superseded_by"]) == ([], ["0002-r.md"])
    for data in once.values():
        assert data.count(b"\n") == data.count(b"\r\n")
    # Every old line of a record that only gained links is still there, in order.
    remaining = iter(once["0003-r.md"].decode().splitlines())
    assert all(line in remaining for line in text.splitlines())


@pytest.mark.parametrize(
    ("before", "old", "new"),
    [
        (
            "# {n}. T\n\n## Status\n\nAccepted",
            "# 1. T\n\n## Status\n\nSuperseded by [2. T](2-r.md)",
            "# 2. T\n\n## Status\n\nAccepted\n\nSupersedes [1. T](1-r.md)",
        ),
        (
            "# ADR {n}: T\n\n- **Status:** Accepted\n- **By:** ops\n\nText.\n",
            "# ADR 1: T\n\n- **Status:** Superseded by [ADR 2](2-r.md)\n- **By:** ops\n\nText.\n",
            "# ADR 2: T\n\n- **Status:** Accepted\n- **By:** ops\n"
            "- **Supersedes:** [ADR 1](1-r.md)\n\nText.\n",
        ),
        (
            "---\nstatus: 'accepted' # note\n---\n# T\n",
            "---\nstatus: 'superseded by [ADR-2](2-r.md)' # note\n---\n# T\n",
            "---\nstatus: 'accepted' # note\n---\n# T\n\n"
            "## More Information\n\nSupersedes [ADR-1](1-r.md)\n",
        ),
        (
            "# T\n\n* Status: accepted\n* Supersedes: none\n* Superseded by: –\n",
            "# T\n\n* Status: superseded\n* Supersedes: none\n* Superseded by: [ADR-2](2-r.md)\n",
            "# T\n\n* Status: accepted\n* Supersedes: [ADR-1](1-r.md)\n* Superseded by: –\n",
        ),
    ],
)
def test_superseding_follows_the_records_style(tmp_path, before, old, new):
    log = write_tree(tmp_path / "v2/adr", {f"{n}-r.md": before.format(n=n) for n in (1, 2)})
    adr(log, "supersede", 1, 2)
    assert read_tree(log) == {"1-r.md": old.encode(), "2-r.md": new.encode()}


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("Status: **Proposed**", "Status: **Accepted**"),
        ("Status: PROPOSED", "Status: ACCEPTED"),
        ("Status: Proposed (for a year)", "Status: Accepted (was Proposed (for a year))"),
        ("Status: Proposed. We review it\nin May.", "Status: Accepted. We review it\nin May."),
        ("Status: Draft | Proposed", "Status: Accepted"),
        ("Status:", "Status: Accepted"),
        ("## Status", "## Status\n\nAccepted"),
        ("- **Date:** 2024-01-01", "- **Date:** 2024-01-01\n- **Status:** Accepted"),
        ("Text.", "Status: Accepted\n\nText."),
    ],
)
def test_no_wording_is_lost_and_a_missing_status_is_added(tmp_path, before, after):
    write_tree(tmp_path, {"1-a.md": f"# A\n\n{before}\n{BODY}"})
    adr(tmp_path, "status", 1, "accepted")
    assert (tmp_path / "1-a.md").read_text() == f"# A\n\n{after}\n{BODY}"


def test_a_status_that_is_stated_twice_changes_twice(tmp_path):
    write_tree(tmp_path, {"1-a.md": "---\nstatus: draft\n---\n# A\n\nStatus: Draft\n"})
    adr(tmp_path, "status", 1, "on", "hold")
    assert (
        tmp_path / "1-a.md"
    ).read_text() == "---\nstatus: on hold\n---\n# A\n\nStatus: On hold\n"


def test_own_words_need_a_flag(tmp_path):
    write_tree(tmp_path, PAIR)
    adr(tmp_path, "status", 1, "parked", "--force")
    adr(tmp_path, "status", 2, "parked")
    adr(tmp_path, "link", 2, "depends-on", 1, "--reverse", "needed by")
    assert listed(tmp_path)[2]["status"] == "parked"
    assert "- Needed by: [ADR-2](2-b.md)\n" in (tmp_path / "1-a.md").read_text()


@pytest.mark.parametrize(
    ("command", "message"),
    [
        (("status", 9, "accepted"), "has no record 9"),
        (("status", 3, "accepted"), "3 could be 3-c.md or 3-d.md; give the file name"),
        (("status", 1, "acepted"), "write accepted, or add --force"),
        (("supersede", 1, "1-a"), "cannot be linked to itself"),
        (("supersede", "3-c.md", 1), "3-c.md already supersedes 1-a.md"),
        (("supersede", 2, 4), "4-e.md:1 is not UTF-8"),
        (("supersede", 2, 5), "5-f.md:2 has front matter that is not valid YAML"),
        (("link", 1, "likes", 2), "give --reverse"),
        (("new", "T", "--supersedes", 1, "--amends", 4), "4-e.md:1 is not UTF-8"),
        (("new", " "), "needs a title"),
        (("renumber", 1, "--to", 2), "2-b.md has the number 2"),
    ],
)
def test_a_refused_command_changes_nothing(tmp_path, command, message):
    files = {
        "3-c.md": plain_record("C", more="It supersedes ADR 1."),
        "3-d.md": "",
        "4-e.md": b"\xff",
        "5-f.md": "---\na: b: c\n---\n",
    }
    before = read_tree(write_tree(tmp_path, PAIR | files))
    assert message in adr(tmp_path, *command, code=2).stderr
    assert read_tree(tmp_path) == before


@pytest.mark.parametrize("failing", [1, 2, 3])
def test_a_failed_write_undoes_the_earlier_ones(tmp_path, monkeypatch, failing):
    before = read_tree(write_tree(tmp_path, PAIR))
    calls, write_file = [], workspace.write_file

    def flaky(path, data):
        calls.append(path)
        if len(calls) == failing:
            raise OSError(28, "No space left on device")
        return write_file(path, data)

    monkeypatch.setattr(workspace, "write_file", flaky)
    adr(tmp_path, "new", "C", "--supersedes", 1, "--amends", 2, code=2)
    assert read_tree(tmp_path) == before


def test_a_command_that_was_killed_before_its_last_write_can_be_repeated(tmp_path):
    adr(write_tree(tmp_path, PAIR), "index")
    command = ("new", "C", "--supersedes", 1, "--amends", 2, "--date", "2025-01-01")
    adr(tmp_path, *command)
    whole = read_tree(tmp_path)
    (tmp_path / "3-c.md").unlink()
    adr(tmp_path, *command)
    assert read_tree(tmp_path) == whole


def test_secrets_permissions_and_links_survive_an_edit(tmp_path):
    text = plain_record("A", more="Kept in /home/kim/app with password=hunter2hunter2.\n")
    write_tree(tmp_path, {"kept/a.md": text, ".git/HEAD": "", "adrs/README.md": ""})
    (tmp_path / "kept/a.md").chmod(0o640)
    (tmp_path / "adrs/1-a.md").symlink_to("../kept/a.md")
    adr(tmp_path / "adrs", "status", 1, "rejected")
    assert (tmp_path / "kept/a.md").read_text() == text.replace("Accepted", "Rejected")
    assert os.stat(tmp_path / "kept/a.md").st_mode & 0o777 == 0o640


@given(jumbled_records)
def test_an_edit_of_any_text_reads_back_or_changes_nothing(tmp_path_factory, text):
    log = write_tree(tmp_path_factory.mktemp("log"), {"1-a.md": plain_record("A"), "2-b.md": text})
    for command, number, key, value in [
        (("new", "C"), 3, "title", "C"),
        (("status", 2, "rejected"), 2, "status", "rejected"),
        (("link", 1, "amends", 2), 1, "amends", ["2-b.md"]),
    ]:
        before = read_tree(log)
        if invoke("adr", "--dir", log, *command).exit_code:
            assert read_tree(log) == before
        else:
            assert listed(log)[number][key] == value
