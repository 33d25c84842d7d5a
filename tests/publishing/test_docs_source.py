"""The docs are those of the remote's default branch."""

from tests.publishing.team import ADR, MARKER, PROJECT, Clone, Team, git
from tests.support.projects import write_tree
from tests.support.sites import adr


def test_neither_a_stale_checkout_nor_a_draft_reaches_the_site(team):
    stale = team.clone().add_run("one")
    team.first.push({ADR: adr(1, "Use streams"), "harnessbook.toml": 'site_name = "Agreed"'})
    write_tree(stale.path, {"harnessbook.toml": 'site_name = "A draft"', ADR: adr(1, "A draft")})
    git(stale.path, "add", ".")
    git(stale.path, "commit", "-m", "Draft")
    stale.publish("one")
    assert "Use streams" in team.text("adrs/0001-queue.html")
    assert "<title>Agreed</title>" in team.text("index.html")
    assert not team.holds("A draft")


def test_with_no_run_the_docs_are_brought_up_to_date(team):
    team.first.add_run("one").publish("one")
    git(team.first.path, "mv", ADR, ADR.replace("queue", "stream"))
    team.first.push()
    team.first.publish()
    assert {p for p in team.files if p.startswith("adrs/0")} == {"adrs/0001-stream.html"}
    assert team.runs == {"one"}


def test_a_project_in_a_sub_folder_keeps_its_branch_and_takes_it_along(tmp_path):
    body = "[Licence](/LICENSE), [gone](/GONE)"
    files = {"LICENSE": "", f"apps/web/{ADR}": adr(1, body=body), f"apps/api/{ADR}": adr(1)}
    team = Team(tmp_path, files)
    Clone(team.first.path / "apps/web").add_run("one").publish("one")
    assert "<title>web</title>" in team.text("index.html")
    assert "GONE" in team.text("health.html")
    assert "LICENSE" not in team.text("health.html")
    assert "the project in `apps/web`" in Clone(team.first.path / "apps/api").refusal()

    stale = Clone(team.clone().path / "apps/web")
    git(team.first.path, "mv", "apps/web", "front")
    team.first.push()
    Clone(team.first.path / "front").publish()
    assert (team.json(MARKER)["project"], team.runs) == ("front", {"one"})
    assert "the project in `front`" in stale.refusal()


def test_a_project_that_was_never_pushed_publishes_only_its_runs(team):
    project = Clone(write_tree(team.first.path / "new", PROJECT)).add_run("one")
    assert "Docs:    none" in project.publish("one").stderr
    assert team.runs == {"one"}
    assert not team.holds("Use queues")


def test_links_are_followed_only_within_the_branch(team):
    outside = write_tree(team.folder / "outside", {"private.md": "# Private words"})
    docs = team.first.path / ".pi/harness/docs"
    write_tree(team.first.path, {"notes/guide.md": "# A shared guide"})
    (docs / "guide.md").symlink_to("../../../notes/guide.md")
    (docs / "out").symlink_to(outside)
    (docs / "chain.md").symlink_to("out/private.md")
    (docs / "loop.md").symlink_to("loop.md")
    (team.first.path / "harnessbook.toml").symlink_to(outside / "config.toml")
    team.first.push()
    (team.first.path / "harnessbook.toml").unlink()
    write_tree(outside, {"config.toml": 'site_name = "Private words"'})
    team.first.publish()
    assert "A shared guide" in team.text("docs/guide.html")
    assert not team.holds("Private words")


def test_a_faulty_config_is_named_as_git_names_it(team):
    stale = team.clone()
    team.first.push({"harnessbook.toml": 'site_nam = "Shop"'})
    assert stale.refusal().startswith("Error: origin/main:harnessbook.toml:1 has the unknown key")
