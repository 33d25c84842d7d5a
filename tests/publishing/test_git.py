"""Races, refusals, kills, and the user's own git setup."""

import os
import shlex
import signal
import subprocess

import pytest

from harnessbook.core.git import GitError, without_login
from harnessbook.publishing import publisher
from harnessbook.publishing.request import make_request
from harnessbook.sources.project import open_project
from tests.publishing.team import ADR, BRANCH, PROJECT, Clone, Team, context, git, hook
from tests.support.projects import read_tree, write_tree


def before_first_push(clone, command):
    hook(clone.path / ".git", "pre-push", f'rm "$0"; {shlex.join(command)} </dev/null')


def test_clones_that_publish_at_once_lose_nothing(team):
    clones = {run_id: team.clone().add_run(run_id) for run_id in ("a", "b", "c")}
    commands = [clone.command(run_id, "--yes") for run_id, clone in clones.items()]
    processes = [subprocess.Popen(command, stderr=subprocess.PIPE) for command in commands]
    errors = [process.communicate()[1] for process in processes]
    assert [process.returncode for process in processes] == [0, 0, 0], errors
    assert team.runs == {"a", "b", "c"}
    assert git(team.bare, "rev-list", "--count", BRANCH) == "3"


def test_a_lost_race_is_run_again_on_the_winners_commit(team):
    before_first_push(team.first, team.clone().add_run("theirs").command("--all", "--yes"))
    assert "has moved" in team.first.add_run("ours").publish("ours").stderr
    assert team.runs == {"ours", "theirs"}


def test_a_race_for_one_id_leaves_the_winners_run(team):
    rival = team.clone().add_run("one", run_context=context("Their task"))
    before_first_push(team.first, rival.command("one", "--yes"))
    assert "a different run" in team.first.add_run("one").refusal("one")
    assert team.json("data/one.json")["task"] == "Their task"


def test_retries_end(team, monkeypatch):
    monkeypatch.setattr(publisher, "MOST_ATTEMPTS", 1)
    before_first_push(team.first, team.clone().command("--yes"))
    assert "so nothing was published; try again" in team.first.add_run("one").refusal("one")


def test_a_branch_deleted_during_the_question_does_not_get_its_history_back(team):
    team.first.add_run("leaky").add_run("two").publish("leaky")
    project = open_project(team.first.path)

    def agrees(_):
        return git(team.bare, "branch", "-D", BRANCH)

    request = make_request(project, ["two"], False, [])
    publisher.Publisher(project, "origin", BRANCH).publish(request, agrees, print)
    assert (team.runs, git(team.bare, "rev-list", "--count", BRANCH)) == ({"two"}, "1")


def test_a_rejected_push_gives_the_remotes_reason_and_is_not_repeated(team):
    team.first.add_run("one").add_run("two").publish("one")
    guard = hook(team.bare, "pre-receive", "echo >>tries; echo The branch is frozen.; exit 1")
    error = team.first.refusal("two")
    assert "was refused, so nothing was published: The branch is frozen" in error
    assert ((team.bare / "tries").read_text(), team.runs) == ("\n", {"one"})
    guard.unlink()
    team.first.publish("two")
    assert team.runs == {"one", "two"}


@pytest.mark.parametrize(
    ("moment", "left"), [("pre-receive", {"one"}), ("post-receive", {"one", "two"})]
)
def test_a_kill_during_the_push_loses_nothing(team, moment, left):
    team.first.add_run("one").add_run("two").publish("one")
    # The command has a process group of its own, which the hook ends: git and all.
    hook(team.bare, moment, 'rm "$0"; kill -KILL 0')
    killed = subprocess.run(
        team.first.command("two", "--yes"),
        start_new_session=True,
        capture_output=True,
        env=os.environ | {"TMPDIR": str(team.folder)},
    )
    assert (killed.returncode, team.runs) == (-signal.SIGKILL, left)
    team.first.add_run("two", run_context=context("It went on")).publish("two")
    assert team.runs == {"one", "two"}


def test_a_failed_fetch_is_not_an_empty_branch(team):
    team.first.add_run("one").publish("one")
    tip, other = team.tip, team.clone("--single-branch").add_run("two")
    tree = git(team.bare, "rev-parse", f"{BRANCH}^{{tree}}")
    (team.bare / "objects" / tree[:2] / tree[2:]).unlink()
    assert "Cannot fetch from `origin`" in other.refusal("two")
    assert team.tip == tip
    team.bare.rename(team.folder / "moved")
    assert "Cannot fetch from `origin`" in other.refusal("two")


def test_the_users_checkout_is_untouched_and_their_setup_changes_no_byte(team, monkeypatch):
    team.first.push({".gitattributes": "* text eol=crlf filter=shout\n*.md export-ignore\n"})
    team.first.add_run("one").publish("one", "--branch", "plain")
    clone = team.clone().add_run("one")
    git(team.bare, "tag", "theirs", "main")
    git(clone.path, "tag", "-am", "Private", "ours")
    write_tree(clone.path, {"staged.txt": "1", ".git/info/exclude": "*.html\n"})
    git(clone.path, "add", "staged.txt")
    write_tree(clone.path, {ADR: "Unsaved"})
    for setting in (
        *("core.autocrlf=true", "core.ignorecase=true", "push.followTags=true", "color.ui=always"),
        *("filter.shout.clean=tr a-z A-Z", "filter.shout.smudge=tr a-z A-Z", "fetch.prune=true"),
    ):
        git(clone.path, "config", *setting.split("="))
    for name in ("pre-commit", "commit-msg", "post-commit", "post-checkout"):
        hook(clone.path / ".git", name, "touch hooked; exit 1")

    before = read_tree(clone.path)
    with monkeypatch.context() as patch:
        for name in ("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_OBJECT_DIRECTORY"):
            patch.setenv(name, str(team.folder / "stray"))
        patch.setenv("GIT_NAMESPACE", "stray")
        patch.setenv("GIT_GLOB_PATHSPECS", "1")
        clone.publish("one")
    changed = {path for path, _ in read_tree(clone.path).items() ^ before.items()}
    assert {p for p in changed if not p.startswith(".git/objects/") and BRANCH not in p} == {
        ".git/harnessbook-published"
    }
    assert git(team.bare, "diff", "--stat", "plain", BRANCH) == ""
    assert git(team.bare, "tag") == "theirs"


@pytest.mark.parametrize("option", ["--depth=1", "--filter=blob:none"])
def test_a_thin_clone_with_no_name_set_can_publish(team, git_config, option):
    git(team.bare, "config", "uploadpack.allowFilter", "true")
    team.first.add_run("one").publish("one")
    team.first.push()
    git_config.write_text("[user]\nuseConfigOnly = true\n")
    team.clone(option).add_run("two").publish("two")
    assert team.runs == {"one", "two"}
    assert git(team.bare, "log", "--format=%an", BRANCH) == "harnessbook\nTest"


def test_a_partial_clone_does_not_fetch_records_one_by_one(team):
    git(team.bare, "config", "uploadpack.allowFilter", "true")
    for number in range(8):
        team.first.add_run(f"run-{number}")
    team.first.publish("--all")
    thin = team.clone("--filter=blob:none")
    thin.publish()
    assert len(list((thin.path / ".git/objects/pack").glob("*.pack"))) < 8


def test_a_linked_work_tree_of_a_sha256_repository_can_publish(tmp_path):
    team = Team(tmp_path, PROJECT, "--object-format=sha256")
    git(team.first.path, "worktree", "add", tmp_path / "linked")
    linked = Clone(tmp_path / "linked").add_run("one")
    linked.publish("one")
    assert "no commit was made" in linked.publish("one").stderr
    assert team.runs == {"one"}


def test_a_remote_that_pushes_elsewhere_is_read_there_too(team):
    git(team.first.path, "remote", "set-url", "origin", team.folder / "lagging-mirror")
    git(team.first.path, "remote", "set-url", "--push", "origin", team.bare)
    team.clone().add_run("one").publish("one")
    team.first.add_run("two").publish("two")
    assert team.runs == {"one", "two"}


def test_a_login_in_the_remotes_url_is_never_shown(team):
    git(team.first.path, "remote", "set-url", "origin", f"file://me:sw0rd@{team.bare}")
    assert f"To:      file://{team.bare} " in team.first.publish().stderr
    assert not team.holds("sw0rd")
    assert without_login("https://a:b@c/d@host/x.git?k=v") == "https://host/x.git"
    error = GitError("push", b"fatal: unable to access 'https://short@host/x/': 403\n\nAdvice.")
    assert error.cause == "unable to access 'https://host/x/': 403"


def test_a_wrong_destination_is_refused_in_one_sentence(team, tmp_path_factory, monkeypatch):
    git(team.bare, "branch", "gh-pages", "main")
    for arguments, words in (
        (("--branch", "main"), "`main` is the default branch"),
        (("--branch", "MAIN"), "`main` is the default branch"),
        (("--branch", "gh-pages"), "harnessbook did not make it"),
        (("--branch", "a:main"), "cannot be a branch's name"),
        (("--branch", "HEAD"), "cannot be a branch's name"),
        (("--remote", "upstream"), "give --remote origin"),
    ):
        assert words in team.first.refusal(*arguments)
    assert git(team.bare, "rev-list", "--all", "--count") == "1"
    assert "not in a git repository" in Clone(tmp_path_factory.mktemp("plain")).refusal()
    assert "has no default branch" in Team(tmp_path_factory.mktemp("new"), None).first.refusal()
    monkeypatch.setenv("PATH", "")
    assert "needs the git program" in team.first.refusal()
