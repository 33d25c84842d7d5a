import pytest

from tests.publishing.team import PROJECT, Team


@pytest.fixture(autouse=True)
def git_config(tmp_path_factory, monkeypatch):
    """Stands in for the config of whoever runs the tests."""
    path = tmp_path_factory.mktemp("home") / "gitconfig"
    path.write_text("[user]\nname = Test\nemail = test@example.com\n[core]\nfsync = none\n")
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", str(path))
    monkeypatch.setenv("GIT_CONFIG_NOSYSTEM", "1")
    return path


@pytest.fixture
def team(tmp_path):
    return Team(tmp_path, PROJECT)
