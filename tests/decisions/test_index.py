"""`adr index`."""

import pytest

from tests.support.projects import read_tree, write_tree
from tests.support.records import adr, plain_record

RECORDS = {
    "0001-a.md": plain_record("1. Cache reads"),
    "0002-b.md": plain_record("2. Queue writes", "Rejected"),
    "0003-c.md": plain_record("3. Shard"),
}
HEAD = "| ADR | Title | Status | Owner |\n|-|-|-|-|\n"


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (
            HEAD + "|[0001](0001-a.md)|Our read cache|Accepted (trial)|ops|\n"
            "| [0002](0002-b.md) | Old name | Proposed | web |\n| [0009](0009-gone.md) | G | | |\n",
            HEAD + "|[0001](0001-a.md)|Our read cache|Accepted (trial)|ops|\n"
            "| [0002](0002-b.md) | Queue writes | Rejected | web |\n"
            "| [0003](0003-c.md) | Shard | Accepted |  |\n",
        ),
        (
            "| # | Decision |\n|-|-|\n| 3 | [Shard](0003-c.md) |\n| 1 | [Cache](0001-a.md) |\n",
            "| # | Decision |\n|-|-|\n| 3 | [Shard](0003-c.md) |\n"
            "| 2 | [Queue writes](0002-b.md) |\n| 1 | [Cache](0001-a.md) |\n",
        ),
        (
            HEAD,
            HEAD + "| [0001](0001-a.md) | Cache reads | Accepted |  |\n"
            "| [0002](0002-b.md) | Queue writes | Rejected |  |\n"
            "| [0003](0003-c.md) | Shard | Accepted |  |\n",
        ),
        (
            f"{HEAD}| 1 | Cache | accepted | |\n\nDeclined:\n\n{HEAD}| 2 | Queue | rejected | |\n",
            f"{HEAD}| 1 | Cache | accepted | |\n| [3](0003-c.md) | Shard | accepted |  |\n"
            f"\nDeclined:\n\n{HEAD}| 2 | Queue | rejected | |\n",
        ),
        (
            "* [2. Queue writes](0002-b.md)\n",
            "* [1. Cache reads](0001-a.md)\n* [2. Queue writes](0002-b.md)\n"
            "* [3. Shard](0003-c.md)\n",
        ),
        (
            "- [ADR-0001](0001-a.md) - Cache\n  reads\n- [ADR-0003](0003-c.md) - Shard\n",
            "- [ADR-0001](0001-a.md) - Cache\n  reads\n- [ADR-0002](0002-b.md) - Queue writes\n"
            "- [ADR-0003](0003-c.md) - Shard\n",
        ),
    ],
)
def test_only_stale_rows_change(tmp_path, before, after):
    def readme(index):
        return f"# Decisions\n\nAbove.\n\n{index}\nBelow.".replace("\n", "\r\n").encode()

    write_tree(tmp_path, RECORDS | {"README.md": readme(before)})
    assert "README.md is out of date" in adr(tmp_path, "index", "--check", code=1).stderr
    assert read_tree(tmp_path)["README.md"] == readme(before)
    adr(tmp_path, "index")
    assert read_tree(tmp_path)["README.md"] == readme(after)
    adr(tmp_path, "index", "--check")
    assert "Nothing changed" in adr(tmp_path, "index").stderr


def test_a_readme_without_an_index_gets_one(tmp_path):
    write_tree(tmp_path, {"0001-a.md": RECORDS["0001-a.md"], "README.md": "# Log\n\nProse.\n"})
    assert "has no index" in adr(tmp_path, "index", "--check", code=1).stderr
    adr(tmp_path, "index")
    assert (tmp_path / "README.md").read_text() == (
        "# Log\n\nProse.\n\n## Index\n\n| ADR | Title | Status | Date |\n|---|---|---|---|\n"
        "| [0001](0001-a.md) | Cache reads | Accepted | 2024-01-01 |\n"
    )


def test_reworded_titles_are_replaced_on_request(tmp_path):
    write_tree(tmp_path, RECORDS | {"README.md": HEAD + "| 1 | Our read cache | Accepted | |\n"})
    adr(tmp_path, "index", "--titles")
    assert "| 1 | Cache reads | Accepted | |\n" in (tmp_path / "README.md").read_text()


def test_a_new_status_reaches_its_own_row_alone(tmp_path):
    rows = "| 1 | Cache | Accepted | |\n| 2 | Queue | Draft | |\n"
    write_tree(tmp_path, RECORDS | {"README.md": HEAD + rows})
    adr(tmp_path, "supersede", 1, 3)
    assert (tmp_path / "README.md").read_text() == HEAD + rows.replace("Accepted", "Superseded")


def test_an_index_is_not_written_into_an_open_fence(tmp_path):
    write_tree(tmp_path, RECORDS | {"README.md": "```\n"})
    assert "ends inside a code fence" in adr(tmp_path, "index", code=2).stderr
