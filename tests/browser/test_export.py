import pytest
from playwright.sync_api import expect

from tests.support.exports import BUILDERS, SITE_NAME, ExportedSite, awkward_project
from tests.support.projects import write_tree

# A stock builder's search needs a server.
pytestmark = pytest.mark.parametrize("address_of", ["http"], indirect=True)


@pytest.fixture(scope="module", params=BUILDERS)
def exported(request, tmp_path_factory):
    root = write_tree(tmp_path_factory.mktemp("awkward"), awkward_project())
    return ExportedSite(root, tmp_path_factory.mktemp(request.param), request.param)


def test_filters_and_diagrams_work(exported, visit, address_of):
    base = address_of(exported)
    page = visit(f"{base}/runs/index.html")
    page.locator("#hb-run-list [name=q]").fill("readme")
    expect(page.locator("#hb-run-list tbody tr")).to_have_count(1)
    page.locator("#hb-run-list tbody a").first.click()
    expect(page.locator(".md-tabs__item--active")).to_have_text("Runs")
    page.locator(".hb-node[href^='#']").first.click()
    expect(page.locator(".hb-chosen .hb-fields")).to_be_visible()

    page.goto(f"{base}/schemas/index.html")
    page.locator("form[data-filter-tables] [name=q]").fill("PlanPacket")
    expect(page.locator("article h2:visible")).to_have_count(1)


def test_names_and_search_results_stay_text(exported, visit, address_of):
    page = visit(f"{address_of(exported)}/adrs/0030-tags.html")
    assert page.title() == f"ADR 0030: !ENV HOME - {SITE_NAME}"
    expect(page.locator(".md-header__topic").first).to_have_text(SITE_NAME)
    page.wait_for_load_state("networkidle")
    page.locator(".md-search").click()
    page.locator("input:focus").press_sequentially("evil")
    expect(page.locator("a[href*='runs/x-evil']").first).to_contain_text('<x-evil a="{{7*7}}">')
    assert page.locator("x-evil").count() == 0
