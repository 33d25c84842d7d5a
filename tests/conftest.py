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
def _own_cache(tmp_path_factory):
    os.environ["HARNESSBOOK_CACHE_DIR"] = str(tmp_path_factory.mktemp("cache"))


@pytest.fixture(scope="session")
def own_site(tmp_path_factory):
    return BuiltSite(REPO, tmp_path_factory.mktemp("own") / "site", "--strict")


@pytest.fixture(scope="session")
def corpus_site(tmp_path_factory):
    return BuiltSite(CORPUS / "ultimate-pi", tmp_path_factory.mktemp("corpus") / "site")
