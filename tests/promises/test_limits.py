"""A file past a limit is refused without much memory, and the rest is built."""

import json
import resource
import subprocess
import sys

import pytest

from tests.support.harness import H
from tests.support.projects import write_tree
from tests.support.runs import in_project, ready_run
from tests.support.sites import SiteFolder, adr, build

_MEMORY = 400 * 2**20
_BOMB = "a0: &a0 [x, x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(60))
_TOO_MUCH = {
    "size": ("#" * (8 * 2**20 + 1), "larger than the limit of 8 MB"),
    "brackets": ("a: " + "[" * 10**6, "nested more than 100 levels"),
    "braces": ('{"a":' * 10**6, "nested more than 100 levels"),
    "indents": ("".join(f"{' ' * n}a:\n" for n in range(2000)), "nested more than 100 levels"),
    "aliases": (_BOMB, "expand past the limit of 2 MB"),
}


def capped_build(root):
    def cap():
        resource.setrlimit(resource.RLIMIT_DATA, (_MEMORY, _MEMORY))

    command = [sys.executable, "-m", "harnessbook", "build", root]
    done = subprocess.run(command, preexec_fn=cap, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr[-2000:]
    return SiteFolder(root / "_site")


@pytest.mark.parametrize("kind", _TOO_MUCH)
def test_in_a_run_a_schema_and_front_matter(tmp_path, kind):
    text, cause = _TOO_MUCH[kind]
    files = in_project(ready_run(stack=text)) | {
        f"{H}/specs/big.schema.yaml": text,
        f"{H}/docs/adrs/0001-big.md": f"---\n{text}\n---\n# Big\n",
        f"{H}/docs/adrs/0002-fine.md": adr(2, "Fine"),
    }
    site = capped_build(write_tree(tmp_path, files))
    run = site["runs/run-1.html"].text
    assert cause in run
    assert "The plan passes both gates" in run
    assert site["health.html"].text.count(cause) >= 2
    assert "Fine" in site["adrs/0002-fine.html"].text


def test_a_plan_past_the_limit_is_not_judged(tmp_path):
    plan = {"execution_plan": {"work_items": [{"work_item_id": n} for n in range(10_001)]}}
    root = write_tree(tmp_path, in_project(ready_run(plan_packet=json.dumps(plan))))
    page = (capped_build(root).out / "runs/run-1.html").read_text("utf-8")
    assert "<strong>Unknown</strong>" in page
    assert "10,000" in page


def test_links_do_not_repeat_an_endless_title(tmp_path):
    files = {"adrs/1-a.md": adr(1, "long " * 5_000), "adrs/2-b.md": adr(2, "B", "ADR 1. " * 1_000)}
    assert (build(tmp_path, files).out / "adrs/2-b.html").stat().st_size < 2**20


def test_raw_html_past_the_limit_is_shown_as_typed(tmp_path):
    site = build(tmp_path, {"adrs/1-a.md": adr(1, "A", "<div>" * 10_001)})
    assert "<div><div>" in site["adrs/1-a.html"].text
