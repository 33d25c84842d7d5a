"""Run text: a little formatting, and everything else as typed."""

import pytest

from tests.support.runs import in_project, packet, ready_run
from tests.support.sites import build

AS_TYPED = [
    "<script>alert(1)</script> <run_id> <b>x</b> &amp; &lt;",
    "{{ 7 * 7 }} {% raw %} ${HOME} --8<-- 'x'",
    "![logo](https://example.com/a.png)",
    "[click](javascript:alert(1)) and [file](../../etc/passwd)",
    "Edit __init__.py, src/**/*.ts and lib/**/*.js; 2*3*4",
    "a | b \\* c\\_d",
    "# Not a heading\n[ref]: http-less",
]
FORMATTED = [
    ("Very **bold** and _soft_.", ["strong", "em"], "Very bold and soft."),
    ("Run `a <b> *c*` now", ["code"], "Run a <b> *c* now"),
    ("Steps:\n\n- one\n- two", ["p", "ul", "li", "li"], "Steps: one two"),
    ("See [the guide](https://example.com/a).", ["a"], "See the guide."),
    ("Output:\n```\n<x>\n```", ["p", "pre", "code"], "Output: <x>"),
]


@pytest.fixture(scope="module")
def shown(tmp_path_factory):
    texts = [*AS_TYPED, *(text for text, _, _ in FORMATTED)]
    site = build(
        tmp_path_factory.mktemp("prose"),
        in_project(ready_run(plan_packet=packet() | {"assumptions": texts})),
    )
    return dict(
        zip(
            texts,
            site["runs/run-1.html"].by_id("file-plan-packet.yaml").all("ul")[0].children,
            strict=True,
        )
    )


@pytest.mark.parametrize("text", AS_TYPED)
def test_as_typed(shown, text):
    assert shown[text].text.replace(" ", "") == "".join(text.split())
    assert {element.tag for element in shown[text].walk()} <= {"a", "br"}
    assert all(
        url.startswith("https://") and url == words for words, url in shown[text].links.items()
    )


@pytest.mark.parametrize(("text", "tags", "words"), FORMATTED)
def test_formatted(shown, text, tags, words):
    assert ([element.tag for element in shown[text].walk()], shown[text].text) == (tags, words)
