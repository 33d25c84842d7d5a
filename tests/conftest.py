import os

import pytest
from hypothesis import settings

from tests.support.corpus import CORPUS, REPO
from tests.support.sites import BuiltSite

settings.register_profile("seeded", derandomize=True, database=None, deadline=None)
settings.load_profile("seeded")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item, call):
    """CI installs all that the tests need, so a skip there hides a fault."""
    report = yield
    if report.skipped and os.environ.get("HARNESSBOOK_NO_SKIPS"):
        report.outcome = "failed"
        report.longrepr = f"Skipping is not allowed here: {report.longrepr[-1]}"
    return report


@pytest.fixture(scope="session", autouse=True)
def _own_home(tmp_path_factory):
    """Stands in for the cache and the git config of whoever runs the tests."""
    home = tmp_path_factory.mktemp("home")
    config = "[user]\nname = Test\nemail = test@example.com\n[core]\nfsync = none\n"
    (home / "gitconfig").write_text(config)
    os.environ.update(
        HARNESSBOOK_CACHE_DIR=str(home / "cache"),
        GIT_CONFIG_GLOBAL=str(home / "gitconfig"),
        GIT_CONFIG_NOSYSTEM="1",
    )


@pytest.fixture(scope="session")
def own_site(tmp_path_factory):
    return BuiltSite(REPO, tmp_path_factory.mktemp("own") / "site", "--strict")


@pytest.fixture(scope="session")
def corpus_site(tmp_path_factory):
    return BuiltSite(CORPUS / "ultimate-pi", tmp_path_factory.mktemp("corpus") / "site")
