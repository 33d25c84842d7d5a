"""A bare repository, and the clones of the people who publish to it."""

import json
import subprocess
import sys

from tests.support.projects import invoke, write_tree
from tests.support.runs import in_project, ready_run
from tests.support.sites import adr

BRANCH = "harnessbook-site"
MARKER = ".harnessbook-site.json"
ADR = ".pi/harness/docs/adrs/0001-queue.md"
PROJECT = {ADR: adr(1, "Use queues"), ".gitignore": "runs/\n"}


def git(folder, *arguments, given=None):
    command = ["git", *map(str, arguments)]
    done = subprocess.run(command, cwd=folder, input=given, capture_output=True, check=True)
    return done.stdout.decode().strip()


def hook(git_folder, name, script):
    path = write_tree(git_folder / "hooks", {name: f"#!/bin/sh\n{script}\n"}) / name
    path.chmod(0o755)
    return path


def context(task="Add a wish list", session="s-1", time="2027-01-01T09:00:00Z"):
    return {"task_summary": task, "owner_pi_session_id": session, "updated_at": time}


class Clone:
    def __init__(self, path):
        self.path = path

    def add_run(self, run_id, **changes):
        write_tree(self.path, in_project(ready_run(**changes), run_id))
        return self

    def publish(self, *arguments, code=0, yes=True):
        result = invoke("publish", "--root", self.path, *["--yes"] * yes, *arguments)
        assert result.exit_code == code, result.output
        return result

    def refusal(self, *arguments, **options):
        """The one line of the error."""
        last = self.publish(*arguments, code=2, **options).stderr.splitlines()[-1]
        assert last.startswith("Error: ")
        return last

    def command(self, *arguments):
        return [sys.executable, "-m", "harnessbook", "publish", f"--root={self.path}", *arguments]

    def push(self, files=None, message="Edit"):
        write_tree(self.path, files or {})
        git(self.path, "add", "--all")
        git(self.path, "commit", "--allow-empty", "-m", message)
        git(self.path, "push", "origin", "HEAD")


class Team:
    def __init__(self, folder, files, *init_options):
        self.folder, self.bare = folder, folder / "shop.git"
        self._clones = 0
        git(folder, "init", "--bare", "--template=", "-b", "main", *init_options, self.bare)
        git(folder, "init", "--template=", "-b", "main", *init_options, "first")
        self.first = Clone(folder / "first")
        git(self.first.path, "remote", "add", "origin", self.bare)
        if files is not None:
            self.first.push(files)

    def clone(self, *options):
        self._clones += 1
        path = self.folder / f"clone-{self._clones}"
        git(self.folder, "clone", "--template=", *options, self.bare.as_uri(), path)
        return Clone(path)

    def edit_branch(self, files):
        self.clone("--branch", BRANCH).push(files)

    @property
    def tip(self):
        return git(self.bare, "for-each-ref", "--format=%(objectname)", f"refs/heads/{BRANCH}")

    @property
    def files(self):
        return set(git(self.bare, "ls-tree", "-rz", "--name-only", BRANCH).split("\0")) - {""}

    @property
    def runs(self):
        """The ids in the records. Each must have its page."""
        files = self.files
        ids = {self.json(p)["run_id"] for p in files if p.startswith("data/") and ".json" in p}
        nodes = [node for node in self.json("links.json")["nodes"] if node["kind"] == "run"]
        pages = {node["id"].removeprefix("run:") for node in nodes if node["url"] in files}
        assert pages == ids
        return ids

    def text(self, path):
        return git(self.bare, "cat-file", "blob", f"{BRANCH}:{path}")

    def json(self, path):
        return json.loads(self.text(path))

    def holds(self, words):
        found = subprocess.run(["git", "grep", "-qF", "-e", words, BRANCH], cwd=self.bare)
        return found.returncode == 0
