"""Adding, replacing and removing runs."""

import json
import os
import pty
import subprocess

import pytest

from tests.publishing.team import BRANCH, MARKER, Team, context, git
from tests.support.corpus import REPO
from tests.support.projects import invoke, read_tree, write_tree
from tests.support.runs import RUNS, item, packet
from tests.support.secrets import PLANTED

LATER = "2027-01-02T09:00:00Z"


def test_runs_of_two_clones_make_one_site_with_the_verdicts_that_they_had(team):
    cycle = packet([item("A", ["B"]), item("B", ["A"])])
    team.first.add_run("blocked", plan_packet=cycle).add_run("private").publish("blocked")
    team.clone().add_run("ready").publish("latest")

    assert team.runs == {"blocked", "ready"}
    local = invoke("report", "blocked", "--root", team.first.path, "--format", "json").stdout
    assert '"verdict": "blocked"' in local
    assert team.json("data/blocked.json") == json.loads(local)
    assert {MARKER, ".nojekyll", "adrs/0001-queue.html"} < team.files
    assert ".gitignore" not in team.files
    assert git(team.bare, "log", "--format=%s", BRANCH) == "Publish 1 run\nPublish 1 run"


def test_the_branch_holds_the_bytes_that_build_gives(team, tmp_path):
    team.first.push({"harnessbook.toml": 'site_name = "Shop"'})
    team.first.add_run("one").add_run("index").add_run("Ünï code").publish("--all")
    invoke("build", team.first.path, "--out", tmp_path / "built")
    built = read_tree(tmp_path / "built")
    del built[".gitignore"], built[".harnessbook"]
    published = read_tree(team.clone("--branch", BRANCH).path)
    assert {path: published[path] for path in team.json(MARKER)["files"]} == built


def test_the_same_thing_from_any_clone_makes_no_second_commit(team):
    team.first.add_run("one").publish("one")
    tip = team.tip
    (team.folder / "alias.git").symlink_to(team.bare)
    other = team.clone().add_run("one")
    git(other.path, "remote", "set-url", "origin", team.folder / "alias.git")
    for clone in (team.first, other):
        assert "no commit was made" in clone.publish("--all", yes=False).stderr
    assert team.tip == tip
    assert "<title>shop</title>" in team.text("index.html")


def test_the_preview_comes_first_and_no_secret_is_sent(team):
    secret, body = PLANTED[0]
    team.first.add_run("one", run_context=context(f"Use {secret} in /home/wren9/shop"))
    write_tree(team.first.path / RUNS / "one", {"notes.txt": "Private words"})
    preview = team.first.publish("one", "--dry-run").stdout
    assert f"{team.bare} (origin), new branch {BRANCH}" in preview
    assert "one (ready): Use [masked] in ~/shop" in preview
    assert "3 files shown: run-context.yaml, plan-packet.yaml" in preview
    assert "1 file by name only: notes.txt" in preview
    assert "2 values masked: 1 secret and 1 home path" in preview
    assert "give --yes" in team.first.refusal("one", yes=False)
    assert team.tip == ""

    assert team.first.publish("one").stderr.startswith(preview)
    assert team.holds("Use [masked]")
    assert not any(map(team.holds, (body, "wren9", "Private words", str(team.folder))))


@pytest.mark.parametrize(("answer", "code"), [(b"y\n", 0), (b"\n", 2)])
def test_a_terminal_is_asked(team, answer, code):
    keyboard, terminal = pty.openpty()
    os.write(keyboard, answer)
    command = team.first.add_run("one").command("one")
    done = subprocess.run(command, stdin=terminal, capture_output=True, text=True)
    os.close(keyboard)
    os.close(terminal)
    assert "Publish? [y/N]" in done.stderr
    assert (done.returncode, bool(team.tip)) == (code, code == 0)


def test_a_run_may_be_replanned_where_it_was_published(team):
    team.first.add_run("one", run_context=context()).publish("one")
    replanned = packet() | {"plan_id": "plan-8", "task_id": "task-8"}
    team.first.add_run("one", run_context=context("Other words"), plan_packet=replanned)
    assert "Replace: one" in team.first.publish("one").stderr
    assert team.json("data/one.json")["plan_id"] == "plan-8"

    team.first.add_run("one", run_context=context("A new task", "s-2"))
    assert "a different run called `one`" in team.first.refusal("one")


def test_another_clone_replaces_only_the_same_run_and_never_with_an_earlier_state(team):
    team.first.add_run("one", run_context=context()).publish("one")
    other = team.clone().add_run("one", run_context=context(session="s-2", time=LATER))
    assert "(it has another session)" in other.refusal("--all")
    other.add_run("one", run_context=context(time=LATER)).publish("one")

    assert "holds a later state of `one`" in team.first.refusal("one")
    assert (
        "Skip:    one (the branch has a later" in team.first.add_run("two").publish("--all").stderr
    )
    assert team.json("data/one.json")["time"].startswith("2027-01-02")
    assert team.runs == {"one", "two"}


def test_runs_that_state_nothing_are_not_taken_for_each_other(team):
    write_tree(team.first.path / RUNS, {"one/a.txt": ""})
    team.first.publish("one")
    other = team.clone()
    write_tree(other.path / RUNS, {"one/b.txt": ""})
    assert "nothing in it shows" in other.refusal("one")


def test_a_removed_run_stays_down_until_it_is_named(team):
    team.first.add_run("leaky").add_run("two").publish("--all")
    other = team.clone()
    assert "did you mean leaky?" in other.refusal("--remove", "leak")
    assert "history still holds" in other.publish("--remove", "leaky").stderr
    assert team.runs == {"two"}
    assert not team.holds("leaky")

    tip = team.tip
    assert "Skip:    leaky (taken down" in team.first.publish("--all").stderr
    other.publish("--remove", "leaky")
    assert team.tip == tip
    team.first.publish("leaky")
    assert team.runs == {"leaky", "two"}
    assert team.json(MARKER)["removed"] == []


def test_the_last_run_of_a_project_without_docs_can_be_removed(tmp_path):
    team = Team(tmp_path, {"main.py": ""})
    assert "nothing to publish" in team.first.refusal()
    assert "Docs:    none" in team.first.add_run("one").publish("one").stderr
    team.first.publish("--all", "--remove", "one")
    assert team.files == {MARKER, ".nojekyll", "index.html"}


def test_ids_that_differ_in_case_or_punctuation_keep_their_own_files(team):
    for run_id in ("Run", "run", "a b", 'a"b'):
        folder = team.folder / f"outside-{ord(run_id[0])}-{ord(run_id[1])}"
        team.first.publish(write_tree(folder / run_id, {"plan-packet.yaml": packet()}))
    assert team.runs == {"Run", "run", "a b", 'a"b'}
    assert len({path.lower() for path in team.files}) == len(team.files)


def test_requests_that_contradict_themselves_are_refused(team):
    twin = write_tree(team.folder / "elsewhere/one", {"plan-packet.yaml": packet()})
    team.first.add_run("one")
    assert "have the same id" in team.first.refusal("one", twin)
    assert "both to publish and to remove" in team.first.refusal("one", "--remove", "one")
    assert "There is no run `two`" in team.first.refusal("two")
    assert team.tip == ""


@pytest.mark.parametrize("words", [("--remove", "one", "two"), ("--remove=one", "two")])
def test_a_second_name_after_remove_is_not_published(team, words):
    team.first.add_run("one").add_run("two").publish("one")
    assert "`two` would be published, not removed" in team.first.refusal(*words)
    team.first.publish("two", "--remove", team.first.path / RUNS / "one")
    assert team.runs == {"two"}


def test_latest_does_not_bring_back_a_removed_run(team):
    team.first.add_run("one").publish("one")
    team.first.publish("--remove", "one")
    assert "Skip:    one (taken down" in team.first.publish("latest").stderr
    assert team.runs == set()


def test_a_copy_of_the_same_time_replaces_another_clones_only_by_name(team):
    cycle = packet([item("A", ["B"]), item("B", ["A"])])
    team.first.add_run("one", run_context=context(), plan_packet=cycle).publish("one")
    stale = team.clone().add_run("one", run_context=context())
    assert "Skip:    one" in stale.publish("--all").stderr
    assert team.json("data/one.json")["verdict"] == "blocked"
    assert "Replace: one (ready; was blocked)" in stale.publish("one").stderr


def test_a_reworded_task_is_the_same_run_where_all_else_agrees(team):
    team.first.add_run("one", run_context=context()).publish("one")
    team.clone().add_run("one", run_context=context("Add a list", time=LATER)).publish("--all")
    assert team.json("data/one.json")["task"] == "Add a list"


def test_a_folder_that_is_no_run_is_refused(team):
    team.first.add_run("one")
    assert "it is not a run" in team.first.refusal(team.first.path / ".pi/harness/docs")
    assert "a part of the run `one`" in team.first.refusal(team.first.path / RUNS / "one/artifacts")


def test_the_config_may_name_the_destination(team):
    clone = team.first.add_run("one")
    write_tree(clone.path, {"harnessbook.toml": 'publish_remote = "reviews"'})
    assert "no git remote `reviews`" in clone.refusal("one")
    write_tree(clone.path, {"harnessbook.toml": 'publish_branch = "reviews"'})
    clone.publish("one")
    assert git(team.bare, "branch", "--format=%(refname:short)").split() == ["main", "reviews"]


@pytest.mark.parametrize("has_identity", [True, False])
def test_the_manuals_way_to_drop_the_history_keeps_the_site(team, has_identity):
    team.first.add_run("one").publish("one")
    team.first.add_run("two").publish("two")
    manual = (REPO / "docs/sharing.md").read_text("utf-8")
    (script,) = (block for block in manual.split("```") if "Drop the history" in block)
    environment = os.environ | ({} if has_identity else {"GIT_AUTHOR_NAME": ""})
    clone = team.clone("--depth=1")
    subprocess.run(["sh", "-c", script.removeprefix("sh")], cwd=clone.path, env=environment)
    assert team.runs == {"one", "two"}
    assert git(team.bare, "rev-list", "--count", BRANCH) == ("1" if has_identity else "2")
