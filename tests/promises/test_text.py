"""Text stays text, in every output."""

import ast
import json
import re

import pytest
from markdown_it import MarkdownIt

from tests.support.harness import H
from tests.support.hostile import HOSTILE_NAME, HOSTILE_TEXT, everywhere
from tests.support.outputs import SAMPLES, every_output, sample_run, spiked
from tests.support.sites import parse_html

_CONTROLS = "\x1b[2J\x07\x00\x08\x9b\u202e"
_MARKDOWN = "![i](https://example.com/i.png) [j](javascript:alert(1)) @everyone a | b {% raw %}"
_TEXT = f"{HOSTILE_TEXT} {_CONTROLS} {_MARKDOWN} ''' \"\"\" \\\n::error::x\n# heading\n```"
_UNSAFE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e]")


def hostile_project(how):
    if how == "names":
        # Without Markdown of its own, since an author may show a remote image.
        files = everywhere(HOSTILE_TEXT + _CONTROLS, HOSTILE_NAME + "\x1b[1m\n::error::")
        # The config refuses ASCII control characters.
        name = json.dumps(f"{HOSTILE_TEXT} \x9b\u202e {_MARKDOWN}")
        return files | {"harnessbook.toml": f"site_name = {name}"}
    files = {
        f"{H}/specs/valid.schema.json": {
            "title": _TEXT,
            "description": _TEXT,
            "properties": {_TEXT: {"enum": [_TEXT], "default": _TEXT, "description": _TEXT}},
        }
    }
    for name in SAMPLES:
        files |= sample_run(name, lambda value: spiked(value, _TEXT, how))
    return files


@pytest.fixture(scope="module", params=["after", "instead", "key", "names"])
def outputs(request, tmp_path_factory):
    found = every_output(tmp_path_factory.mktemp("text"), hostile_project(request.param))
    return {name: data.decode() for name, data in found.items() if not re.search("cache|png", name)}


def of_kind(outputs, pattern):
    found = {name: text for name, text in outputs.items() if re.search(pattern, name, re.DOTALL)}
    assert found
    return found.items()


def injections(html):
    return [
        (element.tag, element.attrs)
        for element in parse_html(html).walk()
        if element.tag == "x-evil"
        or "a" in element.attrs
        or "example.com" in (element.attrs.get("src") or "")
        or (element.attrs.get("href") or "").startswith("javascript:alert")
    ]


def test_pages_and_drawings(outputs):
    for name, html in of_kind(outputs, r"^(site|published|reports)/.*\.html$"):
        assert injections(html) == [], name
    assert any(
        HOSTILE_TEXT in parse_html(html).text for _, html in of_kind(outputs, "reports.*html")
    )


def test_comments_and_drafts(outputs):
    github = MarkdownIt("commonmark").enable("table")
    for name, text in of_kind(
        outputs, r"^reports/.*\.md$|diff.*markdown$|^[^/]*/.*adrs?/.*draft.md"
    ):
        html = github.render(text)
        assert injections(html) == [], name
        assert "heading" not in [h.text for h in parse_html(html).all("h1")], name


def test_no_control_character_is_written_or_printed(outputs):
    assert [n for n, text in outputs.items() if "assets/" not in n and _UNSAFE.search(text)] == []


def test_no_line_is_a_workflow_command_but_our_annotations(outputs):
    for name, text in of_kind(outputs, "^printed"):
        for line in filter(lambda line: line.lstrip().startswith("::"), text.splitlines()):
            assert name.endswith("github"), name
            assert re.match(r"::(error|warning|notice) file=[^:]*::", line)


def test_data_files_parse_and_the_search_index_holds_no_markup(outputs):
    for name, text in of_kind(outputs, r"\.json$"):
        json.loads(text)
        assert "search_index" not in name or "<x-evil" not in text


def test_generated_python_runs_nothing_of_the_schema(outputs):
    modules = [text for name, text in outputs.items() if re.match(r"models/.*\.py", name)]
    for tree in map(ast.parse, modules):
        names = {node.id for node in ast.walk(tree) if isinstance(node, ast.Name)}
        assert not names & {"alert", "evil", "heading"}
    assert modules or "Error" in dict(of_kind(outputs, "printed .* by models")).popitem()[1]
