from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from tests.support.hostile import HOSTILE_TEXT, everywhere
from tests.support.projects import invoke
from tests.support.runs import in_project, item, packet, ready_run
from tests.support.sites import build

ITEMS = [item("A"), item("B", ["A"]), item("C", ["A"]), item("D", ["B"]), item("E", ["D", "C"])]


@pytest.fixture(params=["site", "report"])
def run_page(request, visit, tmp_path):
    site = build(
        tmp_path,
        in_project(
            ready_run(plan_packet=packet(ITEMS), stack={"open_questions": ["Which queue?"]})
        ),
    )
    invoke("report", "run-1", "--root", tmp_path / "project", "-o", tmp_path / "report.html")
    return visit(
        site.out / "runs/run-1.html" if request.param == "site" else tmp_path / "report.html"
    )


def related(page):
    return "".join(
        sorted(node.get_attribute("href")[1:] for node in page.locator(".hb-node.hb-related").all())
    )


def test_choosing_an_item_shows_it_and_what_it_is_tied_to(run_page):
    run_page.locator(".hb-node[href='#B']").click()
    panel = run_page.locator(".hb-chosen")
    assert related(run_page) == "ABDE"
    for text in ("Do B", "src/B.py", "pytest", "AC-1", "NeedsANeeded byD"):
        expect(panel).to_contain_text(text)
    panel.get_by_role("link", name="D", exact=True).click()
    expect(panel).to_contain_text("Do D")


def test_the_graph_works_from_the_keyboard(run_page):
    run_page.locator(".hb-node[href='#B']").focus()
    run_page.keyboard.press("Tab")
    run_page.keyboard.press("Enter")
    assert related(run_page) == "ACE"
    run_page.keyboard.press("Escape")
    assert related(run_page) == ""


def test_a_link_opens_the_fold_that_holds_its_target(run_page):
    fold = run_page.locator("[id='file-artifacts-stack.yaml'] dl")
    expect(fold).to_be_hidden()
    run_page.locator(".hb-objections").get_by_role("link", name="stack.yaml").click()
    expect(fold).to_be_in_viewport()
    run_page.locator("[id='AC-1']").get_by_role("link", name="C", exact=True).click()
    expect(run_page.locator("tr#C")).to_be_in_viewport()


def test_printing_unfolds_everything_for_the_while(run_page):
    closed = run_page.locator("details:not([open])")
    before = closed.count()
    run_page.evaluate("dispatchEvent(new Event('beforeprint'))")
    assert before > 0 and closed.count() == 0
    run_page.evaluate("dispatchEvent(new Event('afterprint'))")
    assert closed.count() == before


@pytest.fixture(scope="module")
def many(tmp_path_factory):
    """120 runs over 30 days. Every tenth has a cycle, and every third passed review."""
    files = {}
    for n in range(120):
        items = [item("A", ["A"] * (n % 10 == 0), files=[f"src/File_{n}.py"]), item("B")]
        run = ready_run(
            plan_packet=packet(items),
            run_context={
                "task_summary": f"Task {n}",
                "updated_at": f"2026-03-{n // 4 + 1:02}T0{n % 4}:00:00Z",
            },
            eval_verdict={"status": "pass"} if n % 3 == 0 else None,
        )
        files |= in_project(run, f"run-{n}")
    return build(tmp_path_factory.mktemp("many"), files)


def test_filters_live_in_the_url_and_totals_are_honest(visit, address_of, many):
    page = visit(f"{address_of(many)}/runs/index.html")
    status, rows = page.locator("#hb-run-list [role=status]"), page.locator(".hb-runs tbody a")
    expect(status).to_have_text("120 runs; the newest 100 are shown.")
    page.get_by_role("button", name="Show more").click()
    expect(rows).to_have_count(120)
    page.locator("[name=verdict]").select_option("blocked")
    page.locator("[name=outcome]").select_option("pass")
    page.locator("[name=from]").fill("2026-03-08")
    page.reload()
    expect(rows).to_have_text(["Task 90", "Task 60", "Task 30"])
    expect(status).to_contain_text("3 of 120 runs match")
    page.get_by_role("button", name="Clear").last.click()
    page.get_by_role("searchbox").fill("file_77.py")
    expect(rows).to_have_text(["Task 77"])
    assert page.url.endswith("index.html?q=file_77.py")


def test_each_figure_links_to_the_runs_that_it_counts(visit, many):
    page = visit(many.out / "runs/index.html")
    status = page.locator("#hb-run-list [role=status]")
    page.get_by_role("link", name="Dependency cycle 12 runs").click()
    expect(status).to_contain_text("12 of 120")
    page.get_by_role("link", name="100%").click()
    expect(status).to_contain_text("40 of 120")
    page.get_by_role("link", name="2026-03-02 to 2026-03-08, pass: 9 runs").click()
    expect(status).to_contain_text("9 of 120")
    page.goto((many.out / "runs/index.html").as_uri() + "?risk=high")
    expect(status).to_have_text("0 of 120 runs match.")


def test_the_newest_runs_are_listed_without_javascript(visit, many):
    page = visit(many.out / "runs/index.html", java_script_enabled=False)
    expect(page.locator(".hb-runs tbody a").first).to_have_text("Task 119")
    expect(page.locator("#hb-run-list [role=status]")).to_contain_text("The newest 100 of 120 runs")


@pytest.mark.parametrize("where", ["site", "report"])
def test_hostile_text_stays_text_when_an_item_is_chosen(visit, tmp_path, where):
    site = build(tmp_path, everywhere(HOSTILE_TEXT, "hostile"))
    invoke("report", "hostile", "--root", tmp_path / "project", "-o", tmp_path / "report.html")
    page = visit(site.out / "runs/hostile.html" if where == "site" else tmp_path / "report.html")
    for node in page.locator(".hb-node").all():
        node.click()
        expect(page.locator(".hb-chosen")).to_contain_text(HOSTILE_TEXT)
        assert page.locator("x-evil").count() == 0
    assert page.locator(".hb-node.hb-related").count() == 2


def test_hostile_text_stays_text_in_the_filtered_list(visit, tmp_path):
    site = build(tmp_path, everywhere(HOSTILE_TEXT, "hostile"))
    query = urlencode({"q": HOSTILE_TEXT})
    page = visit(f"{(site.out / 'runs/index.html').as_uri()}?{query}")
    expect(page.locator("#hb-run-list [role=status]")).to_contain_text("1 of 1")
    expect(page.locator(".hb-runs tbody a")).to_have_text([HOSTILE_TEXT])
    page.goto(f"{page.url}&{urlencode({'risk': HOSTILE_TEXT, 'file': HOSTILE_TEXT})}")
    expect(page.get_by_role("searchbox")).to_have_value(HOSTILE_TEXT)
    assert page.locator("x-evil").count() == 0
