import subprocess
import sys

import pytest

from tests.support.projects import invoke, write_tree
from tests.support.records import adr, listed, plain_record


@pytest.fixture
def log(tmp_path):
    files = {
        "docs/adr/0001-a.md": plain_record("Cache", "Superseded by ADR 2"),
        "docs/adr/0002-b.md": plain_record("Queue"),
        "docs/adr/0003-c.md": "# Shard\n",
    }
    return write_tree(tmp_path, files) / "docs/adr"


def test_list_as_text(log):
    assert adr(log, "list").stdout.splitlines() == [
        "0001  superseded  2024-01-01  Cache (superseded by 0002)",
        "0002  accepted    2024-01-01  Queue",
        "0003  -           -           Shard",
    ]


def test_list_as_json(log):
    assert listed(log)[1] == {
        "path": "docs/adr/0001-a.md",
        "number": 1,
        "title": "Cache",
        "status": "superseded",
        "status_text": "Superseded by ADR 2",
        "date": "2024-01-01",
        "supersedes": [],
        "superseded_by": ["docs/adr/0002-b.md"],
        "amends": [],
        "amended_by": [],
        "partly_supersedes": [],
        "partly_superseded_by": [],
    }


def test_list_by_status(log):
    shown = adr(log, "list", "--status", "ACCEPTED", "--status", "none").stdout
    assert [line[:4] for line in shown.splitlines()] == ["0002", "0003"]
    assert adr(log, "list", "--status", "draft").stderr == "No record has that status.\n"


@pytest.mark.parametrize(
    "reference",
    ["2", "0002", "ADR-0002", "0002-b", "0002-b.md", "docs/adr/0002-b.md", "./0002-b.md"],
)
def test_references(log, monkeypatch, reference):
    monkeypatch.chdir(log)
    assert invoke("adr", "status", reference, "rejected").stderr == "Updated docs/adr/0002-b.md\n"


def test_a_missing_folder_is_one_sentence(tmp_path):
    assert adr(tmp_path / "nowhere", "list", code=2).stderr.endswith("nowhere is not a folder.\n")


def test_commands_at_the_same_time_take_different_numbers(log):
    command = [sys.executable, "-c", "from harnessbook.cli import main; main()", "adr", "new"]
    running = [subprocess.Popen([*command, title], cwd=log) for title in "xyz"]
    assert [process.wait() for process in running] == [0, 0, 0]
    assert list(listed(log)) == [1, 2, 3, 4, 5, 6]
