import pytest

from harnessbook.core.markdown import parse_markdown
from harnessbook.sources.docs import Doc
from harnessbook.sources.practice_map import read_practice_map
from tests.support.corpus import CORPUS, HARNESS, needs_corpus


def read(text):
    return read_practice_map(Doc("map.md", parse_markdown(text)))


def test_steps_come_from_the_table_under_each_command():
    practice_map = read(
        "## Rules for all `/do-*` commands\n\n## `/do-plan`: Planning\n\n"
        "| Agent | When |\n|-|-|\n| a | b |\n\n"
        "| Who acts | STEP | Agent translation | Practice |\n|-|-|-|-|\n"
        "| Parent | 4e′ | x | Name |\n| `critic` | 4e″ | y | Repair |\n"
    )
    (command,) = practice_map.commands
    assert (command.name, command.purpose) == ("/do-plan", "Planning")
    assert [(s.label, s.practice, s.actor.content) for s in command.steps] == [
        ("4e′", "Name", "Parent"),
        ("4e″", "Repair", "`critic`"),
    ]
    assert len({step.anchor for step in command.steps}) == 2


def test_a_table_of_commands_registers_them_without_steps():
    (command,) = read("| Command | Does |\n|-|-|\n| `/ship-it` | Releases |\n").commands
    assert (command.name, command.purpose, command.steps) == ("/ship-it", "Releases", ())


@needs_corpus
@pytest.mark.parametrize(
    ("path", "steps"),
    [
        (HARNESS / "docs/practice-map.md", [15, 6, 8, 4]),
        (CORPUS / "practice-map-0.18.1.md", [12, 6, 7, 4]),
    ],
)
def test_both_corpus_versions(path, steps):
    commands = read(path.read_text("utf-8")).commands
    assert [c.name for c in commands] == [
        f"/harness-{n}" for n in ("plan", "run", "review", "steer")
    ]
    assert [len(command.steps) for command in commands] == steps
