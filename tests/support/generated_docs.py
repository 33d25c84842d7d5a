"""The parts of the manual that are made from the code. `make docs` writes them."""

import re

import click

from harnessbook.checks.rules import PROJECT_RULES
from harnessbook.cli import main
from harnessbook.review.rules import BLOCKING_RULES, FINDING_RULES
from tests.support.corpus import REPO


def _commands(command=main, name="harnessbook", parent=None):
    context = click.Context(command, parent, name, terminal_width=96, **command.context_settings)
    yield f"## `{context.command_path}`\n\n```text\n{command.get_help(context)}\n```\n"
    for child_name, child in sorted(getattr(command, "commands", {}).items()):
        yield from _commands(child, child_name, context)


def _rules(rules):
    rows = "".join(f"| `{name}` | {meaning} |\n" for name, meaning in rules.items())
    return f"| Rule | Finds |\n|---|---|\n{rows}"


def pages():
    """Each page, with the text between its markers brought up to date."""
    parts = {
        "commands": "\n".join(_commands()),
        "project rules": _rules(PROJECT_RULES),
        "blocking rules": _rules(BLOCKING_RULES),
        "run rules": _rules(FINDING_RULES),
    }
    marked = re.compile(r"(<!-- generated: ([a-z ]+) -->\n).*?(<!-- end -->)", re.DOTALL)
    for name in ("commands.md", "checks.md"):
        path = REPO / "docs" / name
        yield path, marked.sub(lambda m: m[1] + parts[m[2]] + m[3], path.read_text("utf-8"))


if __name__ == "__main__":
    for page, text in pages():
        page.write_text(text, "utf-8", newline="\n")
