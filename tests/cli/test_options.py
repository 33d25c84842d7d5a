"""Options that agree across commands, and shell completion."""

import pytest

from tests.support.harness import H, harness
from tests.support.projects import invoke, write_tree
from tests.support.runs import in_project, ready_run


@pytest.fixture
def root(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    runs = {**in_project(ready_run(), "wish-list"), **in_project(ready_run(), "wish; ls")}
    return write_tree(tmp_path / "project", harness() | runs)


@pytest.mark.parametrize(
    "command",
    [
        "build",
        "export --out book",
        "check --format json",
        "models",
        "report wish-list",
        "adr list",
        f"diff project/{H}/specs",
    ],
)
def test_every_command_takes_the_project_as_root(root, command):
    assert invoke(*command.split(), "--root", root).exit_code in (0, 1)
    assert invoke(*command.split(), "--root", root / "absent").exit_code == 2


def test_the_log_may_be_named_before_or_after_the_command(root):
    log = root / H / "docs/adrs"
    before, after = invoke("adr", "--dir", log, "list"), invoke("adr", "list", "--dir", log)
    assert before.stdout == after.stdout != ""


@pytest.mark.parametrize(
    ("line", "offered"),
    [
        ("pub", ["publish"]),
        ("adr su", ["supersede"]),
        ("report --format h", ["html"]),
        ("report --root project w", ["wish-list", "wish-list-7"]),
        ("publish --root project --remove one w", ["wish-list", "wish-list-7"]),
        ("report --root absent l", ["latest"]),
    ],
)
def test_completion(root, line, offered):
    environment = {
        "_HARNESSBOOK_COMPLETE": "bash_complete",
        "COMP_WORDS": f"harnessbook {line}",
        "COMP_CWORD": str(len(line.split())),
    }
    result = invoke(env=environment, prog_name="harnessbook")
    assert result.stdout.split() == [f"plain,{word}" for word in offered]
