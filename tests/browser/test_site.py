import re

import pytest
from playwright.sync_api import expect

from tests.support.corpus import REPO, needs_corpus
from tests.support.runs import in_project, ready_run
from tests.support.sites import adr, build

AXE = REPO / ".venv/node_modules/axe-core/axe.min.js"
OWN_PAGES = (
    *("index", "practice-map", "adrs/index", "schemas/index", "schemas/plan-execution-plan"),
    *("agents/index", "agents/harness/planning/decompose", "settings", "health", "runs/index"),
    *("runs/sample-repaired", "runs/sample-blocked-by-cycle", "runs/sample-ready-with-lakes"),
)
UNFOLD = "document.querySelectorAll('details').forEach(fold => fold.open = true)"


def search(page, query):
    box = page.get_by_role("textbox", name="Search")
    box.click()
    box.fill("")
    box.press_sequentially(query)
    return page.locator(".md-search-result__link")


@needs_corpus
def test_search_finds_an_adr_a_schema_and_a_run(visit, address_of, corpus_site):
    page = visit(f"{address_of(corpus_site)}/adrs/index.html")
    for query, found in (
        ("friction and duplicate planning", "adrs/0044-harness-steer-loop.html"),
        ("revert_commit_ready", "schemas/plan-packet.html"),
        ("minimal-low-light", "runs/minimal-low-light.html"),
        ("019e272f-3eef-7107-9712-ce281de55707-1778773891854", "runs/019e272f"),
    ):
        expect(search(page, query).first).to_have_attribute("href", re.compile(found))
    page.locator(".md-search-result__link").first.click()
    expect(page.locator("h1")).to_contain_text("019e272f")


def test_hostile_titles_stay_text_in_the_tab_and_in_search(visit, address_of, tmp_path):
    hostile = "zebra </title><img src=x onerror=alert(1)>"
    files = {
        "adrs/0001-a.md": adr(1, f"`{hostile}`"),
        **in_project(ready_run(run_context={"task_summary": hostile})),
    }
    page = visit(f"{address_of(build(tmp_path, files))}/runs/run-1.html")
    assert page.title() == f"{hostile} - project"
    results = search(page, "zebra")
    expect(results).to_have_count(2)
    for result in results.all():
        expect(result).to_contain_text(hostile)


def test_the_adr_index_sorts_and_filters(visit, tmp_path):
    records = {2: ("Zinc", "Accepted"), 9: ("Apples", "Proposed"), 10: ("Maps", "Accepted")}
    site = build(
        tmp_path,
        {f"adrs/{n}-x.md": adr(n, title, status=status) for n, (title, status) in records.items()},
    )
    page = visit(site.out / "adrs/index.html")
    titles = page.locator("tbody tr:visible a")
    page.get_by_role("button", name="Number").click()
    expect(titles).to_have_text(["Maps", "Apples", "Zinc"])
    page.get_by_role("button", name="Title").press("Enter")
    expect(titles).to_have_text(["Apples", "Maps", "Zinc"])
    page.locator("select[name=status]").select_option("accepted")
    expect(titles).to_have_text(["Maps", "Zinc"])
    page.get_by_role("searchbox").fill("ZIN")
    expect(titles).to_have_text(["Zinc"])
    expect(page.locator("output")).to_have_text("1 of 3 match.")


def overflowing(page, urls):
    for url in urls:
        page.goto(url.as_uri())
        page.evaluate(UNFOLD)
        if page.evaluate("document.documentElement.scrollWidth > innerWidth"):
            yield url.name


def test_no_page_scrolls_sideways_on_a_phone(visit, own_site):
    page = visit(own_site.out / "index.html", width=360)
    assert list(overflowing(page, (own_site.out / f"{name}.html" for name in OWN_PAGES))) == []


@needs_corpus
def test_corpus_pages_load_offline_and_fit_a_phone(visit, corpus_site):
    page = visit(corpus_site.out / "index.html", width=360)
    assert (
        list(overflowing(page, (corpus_site.out / name for name in corpus_site.pages[::4]))) == []
    )


@pytest.mark.skipif(not AXE.exists(), reason="no axe-core; run `make axe`")
@pytest.mark.parametrize(("scheme", "width"), [("light", 1400), ("dark", 1400), ("light", 360)])
def test_axe_finds_nothing_serious_in_our_markup(visit, own_site, scheme, width):
    page = visit(own_site.out / "index.html", width=width, color_scheme=scheme)
    serious = []
    for name in OWN_PAGES:
        page.goto((own_site.out / f"{name}.html").as_uri())
        page.add_style_tag(content="* { transition: none !important }")
        page.evaluate(UNFOLD)
        page.add_script_tag(path=AXE)
        for violation in page.evaluate("axe.run('.md-content', {resultTypes: ['violations']})")[
            "violations"
        ]:
            if violation["impact"] in ("serious", "critical"):
                serious.append((name, violation["id"], violation["nodes"][0]["html"][:150]))
    assert serious == []
