import pytest

from harnessbook.links.catalog import Catalog
from harnessbook.links.documents import Linked
from harnessbook.serving import websocket
from harnessbook.serving.inputs import Inputs, referenced_files
from harnessbook.serving.watcher import Watcher
from harnessbook.sources.content import read_content
from harnessbook.sources.project import open_project
from tests.support.harness import H, harness
from tests.support.projects import invoke, read_tree, write_tree

NOISE = {
    ".git/index": "",
    ".venv/lib/a.md": "",
    "node_modules/a/README.md": "",
    f"{H}/docs/.0020-choice.md.swp": "",
    f"{H}/docs/practice-map.md~": "",
}


def inputs_of(root):
    project = open_project(root)
    return Inputs(project, referenced_files(Linked(Catalog(read_content(project)))))


@pytest.mark.parametrize("config", ["", 'docs = ["."]'])
def test_what_a_build_does_not_read_is_not_watched(tmp_path, config):
    write_tree(tmp_path, harness(**NOISE, **{"harnessbook.toml": config}))
    invoke("build", tmp_path)
    inputs = inputs_of(tmp_path)
    assert [name for name in [*NOISE, "_site/index.html"] if inputs.include(tmp_path / name)] == []
    assert [name for name in harness() if not inputs.include(tmp_path / name)] == []

    def is_watched(name):
        folder = (tmp_path / name).parent
        return any(
            folder == watch.folder or (watch.recursive and folder.is_relative_to(watch.folder))
            for watch in inputs.watches()
        )

    assert all(map(is_watched, harness()))
    assert not any(map(is_watched, [".git/index", "node_modules/a/README.md", "_site/index.html"]))


def test_reading_is_no_change(tmp_path):
    inputs, seen = inputs_of(write_tree(tmp_path, harness())), set()

    class Recording:
        def include(self, path):
            seen.add(path.name)
            return path.name == "last.md"

    with Watcher() as watcher:
        watcher.follow(inputs)
        read_tree(tmp_path)
        write_tree(tmp_path, {f"{H}/last.md": "# Last"})
        watcher.wait_for_change(Recording())
    assert seen == {"last.md"}


def test_the_examples_of_rfc_6455():
    assert websocket.accept_key("dGhlIHNhbXBsZSBub25jZQ==") == "s3pPLMBiTxaQ9kYGzzhZRbK+xOo="
    assert websocket.text_frame("Hello") == b"\x81\x05Hello"
    assert websocket.text_frame("a" * 256)[:4] == b"\x81\x7e\x01\x00"
    assert websocket.text_frame("a" * 65_536)[:10] == b"\x81\x7f\0\0\0\0\0\x01\0\0"
