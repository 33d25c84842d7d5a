import os
import shutil
from pathlib import Path

import pytest

from tests.publishing.team import PROJECT, Team


@pytest.fixture
def git_config(tmp_path_factory, monkeypatch):
    """A copy of the user's config, for one test to change."""
    path = Path(shutil.copy(os.environ["GIT_CONFIG_GLOBAL"], tmp_path_factory.mktemp("home")))
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", str(path))
    return path


@pytest.fixture
def team(tmp_path):
    return Team(tmp_path, PROJECT)
