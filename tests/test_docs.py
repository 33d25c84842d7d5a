import dataclasses
import subprocess
import sys

from harnessbook.cli import main
from harnessbook.review.record import RunRecord
from harnessbook.sources.config import Config
from tests.support.corpus import REPO
from tests.support.generated_docs import pages


def text_of(name):
    return (REPO / name).read_text("utf-8")


def test_generated_pages_are_current():
    for path, text in pages():
        assert path.read_text("utf-8") == text, "run `make docs`"
    assert all(f"## `harnessbook {name}`" in text_of("docs/commands.md") for name in main.commands)


def test_every_config_key_record_key_and_page_is_in_the_manual():
    keys = [field.name for field in dataclasses.fields(Config)]
    assert [key for key in keys if f"`{key}`" not in text_of("docs/configuration.md")] == []
    assert [
        key for key in RunRecord.__annotations__ if f"`{key}`" not in text_of("docs/runs.md")
    ] == []
    assert [
        p.name
        for p in (REPO / "docs").glob("*.md")
        if f"(docs/{p.name})" not in text_of("README.md")
    ] == []


def test_help_imports_no_library_but_click():
    code = "import sys; before = set(sys.modules); import harnessbook.cli"
    code += "; print(*set(sys.modules) - before)"
    loaded = subprocess.run(
        [sys.executable, "-c", code], capture_output=True, text=True, check=True
    ).stdout.split()
    assert {name.partition(".")[0] for name in loaded} - sys.stdlib_module_names == {
        "click",
        "harnessbook",
    }
