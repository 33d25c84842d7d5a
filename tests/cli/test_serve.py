import shutil
import socket

import pytest

from tests.support.harness import H, harness
from tests.support.previews import Served
from tests.support.projects import invoke, read_tree, write_tree
from tests.support.runs import RUNS, in_project, ready_run
from tests.support.sites import BuiltSite, adr

ADR = {"adrs/0001-a.md": adr(1)}


@pytest.fixture(scope="module")
def served(tmp_path_factory):
    with Served(write_tree(tmp_path_factory.mktemp("served"), harness(**{".env": "A=1"}))) as it:
        yield it


def test_it_serves_what_a_build_writes(served, tmp_path):
    for name, data in read_tree(BuiltSite(served.root, tmp_path).out).items():
        if name != ".harnessbook":
            before_script = served.get(f"/{name}").text.partition('<script src="/_harnessbook')[0]
            assert data.decode(errors="replace").startswith(before_script), name
    assert served.get("/?q=x").text == served.get("/index.html").text
    assert served.get("/adrs").getheader("Location") == "/adrs/"
    assert served.get("/assets/harnessbook/harnessbook.css").getheader("Content-Type") == "text/css"


@pytest.mark.parametrize("path", ["/nothing.html", "/.env", "/../.env", "/%2e%2e/.env", "/%00%ff"])
def test_nothing_else_is_served(served, path):
    answer = served.get(path)
    assert (answer.status, "No such page" in answer.text) == (404, True)


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Host": "localhost:9"}, 200),
        ({"Host": "example.org"}, 403),
        ({"Host": "localhost.example.org"}, 403),
        ({"Origin": "http://example.org", "Sec-WebSocket-Key": "a"}, 403),
    ],
)
def test_only_its_own_pages_are_answered(served, headers, status):
    assert served.get("/", **headers).status == status


def test_a_busy_port_is_named(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        port = busy.getsockname()[1]
        result = invoke("serve", write_tree(tmp_path, ADR), "--port", port)
    assert (result.exit_code, result.stderr.count("\n")) == (2, 1)
    assert f"Port {port} is in use; give --port" in result.stderr


def test_a_project_that_cannot_be_built_is_not_served(tmp_path):
    result = invoke("serve", tmp_path, "--port", 0)
    assert (result.exit_code, result.stderr.count("\n")) == (2, 1)
    assert "nothing to show" in result.stderr


def test_ctrl_c_stops_it_and_nothing_was_written(tmp_path):
    before = read_tree(write_tree(tmp_path, harness()))
    with Served(tmp_path) as served:
        assert served.get("/").status == 200
        assert served.interrupt() == 0
    assert served.said[2:] == ["Stopped.\n"]
    assert read_tree(tmp_path) == before


def test_folders_that_appear_later_or_are_replaced(tmp_path):
    with Served(write_tree(tmp_path, ADR)) as served:
        for task in ("First task", "Second task"):
            shutil.rmtree(tmp_path / ".pi", ignore_errors=True)
            write_tree(tmp_path, in_project(ready_run(run_context={"task_summary": task})))
            served.wait_until_shown("/runs/run-1.html", task)
            write_tree(tmp_path, {f"{RUNS}/run-1/run-context.yaml": f"task_summary: {task} again"})
            served.wait_until_shown("/runs/run-1.html", f"{task} again")
        shutil.rmtree(tmp_path / RUNS)
        served.wait_until_shown("/runs/run-1.html", "No such page")
        assert served.get("/adrs/0001-a.html").status == 200


def test_the_config_and_what_it_names(tmp_path):
    with Served(write_tree(tmp_path, ADR)) as served:
        write_tree(tmp_path, {"harnessbook.toml": 'docs = ["guide/pages"]\nruns = "var/runs"'})
        assert "not a file or folder" in served.wait_for("guide/pages")
        assert served.get("/adrs/0001-a.html").status == 200
        write_tree(tmp_path, {"guide/pages/a.md": "# Guide\n\n![Logo](../../art/logo.png)"})
        served.wait_until_shown("/docs/index.html", "Guide")
        write_tree(tmp_path, {"var/runs/later/run-context.yaml": "task_summary: Later"})
        served.wait_until_shown("/runs/index.html", "Later")


def test_files_that_sources_name_elsewhere(tmp_path):
    files = harness(**{f"{H}/a.md": "![Logo](../../art/logo.png)"})
    with Served(write_tree(tmp_path, files)) as served:
        write_tree(tmp_path, {"art/logo.png": "A picture"})
        served.wait_until_shown("/docs/a.html", "<img")
        write_tree(tmp_path, {".pi/agents/harness/reviewing/critic.md": "Now it exists."})
        served.wait_until_shown("/agents/harness/reviewing/critic.html", "Now it exists.")
        assert "Image not found" not in served.get("/docs/a.html").text


def test_the_terminal_names_only_new_faults(tmp_path):
    with Served(write_tree(tmp_path, {**ADR, "schemas/old.schema.json": "{"})) as served:
        write_tree(tmp_path, {"schemas/new.schema.json": '{\n"title":'})
        served.wait_for("schemas/new.schema.json:2: ")
        served.interrupt()
    assert "old.schema.json" not in "".join(served.said)
