"""`adr renumber`."""

from tests.support.projects import read_tree, write_tree
from tests.support.records import adr, plain_record

OLDER = plain_record("ADR 0002: Cache")
NEWER = plain_record("ADR 0002: Python 2").replace("2024", "2025")
HEAD = "| ADR | Title |\n|-|-|\n"
GUIDE = """\
[ADR {n}](adr/{n}-a.md#adr-{n}-python-2) and [ADR 0002](adr/0002-b.md), [{n}][new].
In `docs/adr/{n}-a.md`, <a href="/docs/adr/{n}-a.md">here</a>; not [2](other/0002-a.md).
As ADR 2 says.

[new]: adr/{n}-a.md

```
[x](adr/0002-a.md)
```
"""


def test_the_newer_record_moves_and_only_its_links_follow(tmp_path):
    files = {
        "docs/adr/0002-a.md": NEWER,
        "docs/adr/0002-b.md": OLDER,
        "docs/adr/0003-c.md": "# C\n\nAmends [2. Python 2](./0002-a.md)\r\n",
        "docs/adr/README.md": HEAD + "| 0002 | [Python 2](0002-a.md) |\n| 0003 | [C](0003-c.md) |",
        "docs/guide.md": GUIDE.format(n="0002"),
        "old.md": b"\xff 2",
    }
    result = adr(write_tree(tmp_path, files) / "docs/adr", "renumber")
    assert read_tree(tmp_path) == {
        "docs/adr/0004-a.md": NEWER.replace("0002", "0004").encode(),
        "docs/adr/0002-b.md": OLDER.encode(),
        "docs/adr/0003-c.md": b"# C\n\nAmends [4. Python 2](./0004-a.md)\r\n",
        "docs/adr/README.md": (
            HEAD + "| 0003 | [C](0003-c.md) |\n| 0004 | [Python 2](0004-a.md) |"
        ).encode(),
        "docs/guide.md": GUIDE.format(n="0004").encode(),
        "old.md": b"\xff 2",
    }
    moved, *leftovers = result.stdout.splitlines()
    assert moved == "docs/adr/0002-a.md -> docs/adr/0004-a.md"
    assert [line.split(": ")[0] for line in leftovers] == [f"docs/guide.md:{n}" for n in (2, 3, 8)]
    assert "Nothing changed" in adr(tmp_path / "docs/adr", "renumber").stderr


def test_a_named_record_with_its_own_folder_takes_a_chosen_number(tmp_path):
    files = {
        "0002-a/README.md": "---\nid: 2\n---\n# A\n\nAs ADR 2 says.\n",
        "0002-a/plan.png": "",
        "0003-b.md": "[A](0002-a/) ![plan](0002-a/plan.png)\n",
    }
    result = adr(write_tree(tmp_path, files), "renumber", "0002-a", "--to", 12)
    assert read_tree(tmp_path) == {
        "0012-a/README.md": b"---\nid: 12\n---\n# A\n\nAs ADR 2 says.\n",
        "0012-a/plan.png": b"",
        "0003-b.md": b"[A](0012-a/) ![plan](0012-a/plan.png)\n",
    }
    assert "0012-a/README.md:6: As ADR 2 says." in result.stdout


def test_a_link_that_cannot_be_mended_stops_the_move(tmp_path):
    files = {"0002-a.md": NEWER, "0002-b.md": OLDER, "notes.md": b"[a](0002-a.md) \xff"}
    before = read_tree(write_tree(tmp_path, files))
    assert "notes.md:1 is not UTF-8" in adr(tmp_path, "renumber", code=2).stderr
    assert read_tree(tmp_path) == before


def test_dates_are_not_numbers(tmp_path):
    write_tree(tmp_path, {"20240101-a.md": OLDER})
    assert "has no serial number" in adr(tmp_path, "renumber", "20240101", code=2).stderr
