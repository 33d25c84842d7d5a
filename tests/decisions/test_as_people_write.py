"""Edits to logs that people keep by hand lose nothing that they wrote."""

import pytest

from tests.support.projects import write_tree
from tests.support.records import adr, listed, plain_record

HUGO = '+++\ntitle = "Use queues"\nstatus = "accepted"\ndate = 2024-03-05\n+++\n\nBody\n'
BOXES = "# A\n\n## Status\n\n- [ ] Proposed\n- [{}] Accepted\n- [{}] Rejected\n"


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (HUGO, HUGO.replace("accepted", "rejected")),
        (BOXES.format("x", " "), BOXES.format(" ", "x")),
        (
            "# A\n\nStatus: Superseded by RFC 9\n",
            "# A\n\nStatus: Rejected (was Superseded by RFC 9)\n",
        ),
    ],
)
def test_a_status_changes_in_its_own_notation(tmp_path, before, after):
    adr(write_tree(tmp_path, {"0001-a.md": before}), "status", "1", "rejected")
    assert (tmp_path / "0001-a.md").read_text() == after


def test_a_new_record_follows_toml_front_matter(tmp_path):
    adr(write_tree(tmp_path, {"0001-a.md": HUGO}), "new", 'Say "no"')
    assert [(entry["title"], entry["status"]) for entry in listed(tmp_path).values()] == [
        ("Use queues", "accepted"),
        ('Say "no"', "proposed"),
    ]
    assert (tmp_path / "0002-say-no.md").read_text().startswith("+++\ntitle = ")


@pytest.mark.parametrize("note", ["2024-roadmap.md", "2024-03-05-minutes.md"])
def test_a_dated_note_does_not_set_the_next_number(tmp_path, note):
    write_tree(tmp_path, {"0001-a.md": plain_record("A"), note: "# Notes"})
    assert adr(tmp_path, "new", "B").stdout.strip().endswith("0002-b.md")


def test_the_index_follows_a_renamed_file_and_keeps_remarks(tmp_path):
    index = "| ADR | Title | Notes |\n|-|-|-|\n| {} | A | Signed off |\n| {} | B | On a branch |\n"
    readme = index.format("[1](0001-old.md)", "[2](0002-b.md)") + "| [3](0003-c.md) | C | |\n"
    adr(write_tree(tmp_path, {"0001-a.md": plain_record("A"), "README.md": readme}), "index")
    assert (tmp_path / "README.md").read_text() == index.format("[1](0001-a.md)", "2")
    adr(tmp_path, "index", "--check")


def test_an_index_grouped_by_status_gets_the_group_that_it_lacks(tmp_path):
    readme = "## Accepted\n\n- [A](0001-a.md)\n\n## Rejected\n\n- [B](0002-b.md)\n"
    files = {"0001-a.md": plain_record("A"), "0002-b.md": plain_record("B", "Rejected")}
    adr(write_tree(tmp_path, files | {"README.md": readme}), "new", "C")
    assert (tmp_path / "README.md").read_text() == readme + "\n## Proposed\n\n- [C](0003-c.md)\n"


def test_renumbering_mends_a_link_to_the_records_own_heading(tmp_path):
    adr(write_tree(tmp_path, {"0001-a.md": "# 1. A\n\n[top](#1-a)\n"}), "renumber", "1")
    assert (tmp_path / "0002-a.md").read_text() == "# 2. A\n\n[top](#2-a)\n"
