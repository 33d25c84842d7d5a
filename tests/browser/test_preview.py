import pytest
from playwright.sync_api import expect

from tests.support.harness import H, harness
from tests.support.previews import PATIENCE, Served
from tests.support.projects import write_tree
from tests.support.runs import in_project, ready_run
from tests.support.sites import adr

ADR, ADR_PAGE = f"{H}/docs/adrs/0020-choice.md", "adrs/0020-choice.html"
SCHEMA = f"{H}/specs/order.schema.json"


def shows(page, words, where="article"):
    expect(page.locator(where)).to_contain_text(words, timeout=PATIENCE * 1000)


def has_no_notice(page):
    expect(page.locator("#hb-notice [role=alert]")).to_have_count(0, timeout=PATIENCE * 1000)


@pytest.fixture
def served(tmp_path):
    with Served(write_tree(tmp_path, harness())) as it:
        yield it


def test_more_tabs_than_a_browser_has_connections_all_follow_their_sources(served, visit):
    first = visit(served.url + ADR_PAGE)
    schema, runs, bystander, *others = tabs = [first.context.new_page() for _ in range(7)]
    pages = ["schemas/order.html", "runs/", "settings.html", *[ADR_PAGE] * len(others)]
    for tab, page in zip(tabs, pages, strict=True):
        tab.goto(served.url + page)
    bystander.evaluate("window.kept = true")
    new_run = in_project(ready_run(run_context={"task_summary": "A new task"}), "new-run")
    write_tree(served.root, {ADR: adr(20, "Edited"), SCHEMA: {"title": "Invoice"}, **new_run})
    for tab in (first, *others):
        shows(tab, "Edited")
    shows(schema, "Invoice")
    shows(runs, "A new task")
    assert bystander.evaluate("window.kept")


def test_faults_are_shown_as_text_until_they_are_mended(served, visit):
    page = visit(served.url + ADR_PAGE)
    write_tree(served.root, {SCHEMA: '{"title": "Ord'})
    shows(page, f"{SCHEMA}:1: The file is not valid JSON", "#hb-notice [role=alert]")
    write_tree(served.root, {"harnessbook.toml": '"<b>colour" = 1', ADR: adr(20, "Edited")})
    shows(page, "unknown key `<b>colour`", "#hb-notice [role=alert]")
    page.reload()
    shows(page, "the last good one", "#hb-notice [role=alert]")
    write_tree(served.root, {"harnessbook.toml": "", SCHEMA: {"title": "Order"}})
    shows(page, "Edited")
    has_no_notice(page)


def test_a_page_outlives_its_server(served, visit):
    page = visit(served.url + ADR_PAGE)
    page.wait_for_load_state("networkidle")
    assert served.interrupt() == 0
    shows(page, "The preview has stopped.", "#hb-notice [role=alert]")
    with Served(write_tree(served.root, {ADR: adr(20, "Edited")}), served.port):
        shows(page, "Edited")
        page.wait_for_load_state("networkidle")
        has_no_notice(page)
