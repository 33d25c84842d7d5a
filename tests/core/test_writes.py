import os

import pytest

from harnessbook.core import writes
from harnessbook.core.errors import HarnessbookError
from harnessbook.core.writes import OutputFolder
from tests.support.corpus import REPO
from tests.support.projects import invoke, read_tree, write_tree

FIRST = {"a.html": b"1", "old/b.html": b"2"}
SECOND = {"a.html": b"3", "new/c.html": b"4", "new/d.html": b"5"}


def site_folder(path):
    return OutputFolder(path, "build")


def test_only_our_own_files_are_replaced(tmp_path):
    site_folder(tmp_path).replace(FIRST)
    write_tree(tmp_path, {"CNAME": "docs.example"})
    site_folder(tmp_path).replace(SECOND)
    assert read_tree(tmp_path).keys() == {".harnessbook", "CNAME", *SECOND}
    assert not (tmp_path / "old").exists()


def test_a_folder_that_is_not_ours_is_refused(tmp_path):
    with pytest.raises(HarnessbookError, match="did not write"):
        site_folder(write_tree(tmp_path, {"thesis.txt": "precious"}))


def test_a_file_that_someone_added_is_not_overwritten(tmp_path):
    site_folder(tmp_path).replace(FIRST)
    write_tree(tmp_path, {"new/c.html": "mine"})
    with pytest.raises(HarnessbookError, match="not written by harnessbook"):
        site_folder(tmp_path).replace(SECOND)
    assert (tmp_path / "new/c.html").read_text() == "mine"


def test_nothing_outside_is_reached_through_the_marker_or_a_link(tmp_path):
    out, outside = tmp_path / "out", write_tree(tmp_path / "outside", {"b.html": "keep"})
    write_tree(out, {".harnessbook": f"#\n../outside/b.html\n{outside / 'b.html'}\n"})
    site_folder(out).replace({"a.html": b"1"})
    (out / "old").symlink_to(outside)
    with pytest.raises(HarnessbookError):
        site_folder(out).replace(FIRST)
    assert read_tree(outside) == {"b.html": b"keep"}


@pytest.mark.parametrize("earlier", [{}, FIRST])
@pytest.mark.parametrize("writes_before_kill", range(4))
def test_the_run_after_a_kill_gives_the_bytes_of_a_clean_one(
    tmp_path, monkeypatch, earlier, writes_before_kill
):
    site_folder(tmp_path / "clean").replace(FIRST)
    if earlier:
        site_folder(tmp_path / "out").replace(earlier)
    allowed, replace = iter(range(writes_before_kill)), os.replace

    def replace_until_killed(*paths):
        if next(allowed, None) is None:
            raise KeyboardInterrupt
        replace(*paths)

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(writes.os, "replace", replace_until_killed)
        site_folder(tmp_path / "out").replace(SECOND)
    site_folder(tmp_path / "out").replace(FIRST)
    assert read_tree(tmp_path / "out") == read_tree(tmp_path / "clean")


@pytest.mark.parametrize("command", ["build", "export"])
def test_two_threads_write_what_one_does(tmp_path, monkeypatch, command):
    invoke(command, REPO, "--out", tmp_path / "one")
    monkeypatch.setattr(writes, "MANY_FILES", 1)
    assert invoke(command, REPO, "--out", tmp_path / "two").exit_code == 0
    assert read_tree(tmp_path / "two") == read_tree(tmp_path / "one")


def test_a_write_that_fails_in_a_thread_is_reported(tmp_path):
    files = {f"{number}.html": b"page" for number in range(writes.MANY_FILES)}
    write_tree(tmp_path, {".harnessbook": "", "77.html/kept.txt": "Not ours"})
    with pytest.raises(HarnessbookError, match=r"Cannot write .*77\.html"):
        OutputFolder(tmp_path, "build").replace(files)
