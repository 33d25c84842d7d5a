import pytest

from tests.support.corpus import CORPUS, needs_corpus
from tests.support.harness import H, harness
from tests.support.sites import BuiltSite, adr, build


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    files = {
        f"{H}/docs/adrs/0030-newer.md": adr(
            30, "Newer", "Supersedes ADR 0020. This amends ADR 0021."
        ),
        f"{H}/specs/README.md": "# About the specs",
        f"{H}/incidents/leak.md": "# PRIVATE",
        f"{H}/runs/wish-list-7/plan-review.md": "# PRIVATE",
    }
    return build(tmp_path_factory.mktemp("site"), harness(**files))


def test_pages_stand_at_their_public_paths(site):
    wanted = "index practice-map settings health adrs/index adrs/0020-choice schemas/index "
    wanted += "schemas/plan-packet "
    wanted += (
        "agents/index agents/harness/planning/critic docs/specs/README runs/index runs/wish-list-7"
    )
    assert {f"{name}.html" for name in wanted.split()} <= set(site.pages)
    assert not any("PRIVATE" in site.whole(page).text for page in site.pages)
    assert site.link_faults() == []


def test_home_shows_what_is_here(site):
    page = site["index.html"]
    assert [card.all("b")[0].text for card in page.all(with_class="hb-card")] == list("2724212")
    assert [h.attrs["id"] for h in page.all("h2")] == ["runs", "decisions", "health"]


def test_a_part_that_the_project_lacks_has_no_pages(tmp_path):
    assert build(tmp_path, {"doc/adr/0001-a.md": adr(1)}).pages == [
        "adrs/0001-a.html",
        "adrs/index.html",
        "health.html",
        "index.html",
    ]


def test_each_step_of_the_flow_links_to_its_row(site):
    page = site["practice-map.html"]
    nodes = page.all("svg", with_class="hb-when-wide")[0].all("a")
    assert [page.by_id(node.attrs["href"][1:]).text for node in nodes] == [
        "1 Clarify the task Parent",
        "2 Attack the plan plan-adversary",
    ]
    assert ["hb-agent" in node.attrs["class"] for node in nodes] == [False, True]


def test_a_map_of_another_shape_is_still_a_document(tmp_path):
    page = build(tmp_path, {f"{H}/docs/practice-map.md": "Just prose.\n\n| a |\n|-|\n| b |\n"})[
        "practice-map.html"
    ]
    assert "Just prose." in page.text and not page.all("svg")


def test_changed_records_have_a_banner_and_a_place_in_the_graph(site):
    banners = [
        [b.text for b in site[f"adrs/00{n}-choice.html"].all(with_class="hb-banner")]
        for n in (20, 21, 22)
    ]
    assert banners == [["Superseded by ADR 0030: Newer"], ["Amended by ADR 0030: Newer"], []]
    graph = site["adrs/index.html"].all("svg")[0]
    assert {node.attrs["href"] for node in graph.all("a")} == {
        "0020-choice.html",
        "0021-choice.html",
        "0030-newer.html",
    }
    assert len(graph.all(with_class="hb-arrow")) == 2


@pytest.mark.parametrize(
    ("status", "banners"),
    [("Rejected", []), ("Proposed", ["Would be superseded by ADR 0002: B proposed"])],
)
def test_only_a_decision_supersedes(tmp_path, status, banners):
    files = {
        "adrs/0001-a.md": adr(1),
        "adrs/0002-b.md": adr(2, "B", "Supersedes ADR 0001.", status),
    }
    page = build(tmp_path, files)["adrs/0001-a.html"]
    assert [banner.text for banner in page.all(with_class="hb-banner")] == banners


def test_agents_show_phase_file_state_and_use(site):
    rows = {
        row.all("a")[0].attrs["href"]: [cell.text for cell in row.all("td")[1:]]
        for row in site["agents/index.html"].all("tr")
        if row.all("td")
    }
    assert rows["harness/planning/plan-adversary.html"] == [
        "Plan",
        "matches manifest",
        "/harness-plan 2",
    ]
    assert rows["harness/planning/critic.html"] == ["Plan", "differs from manifest", "—"]
    assert rows["harness/reviewing/critic.html"] == ["Review", "file absent", "—"]
    assert "Finds holes in plans." in site["agents/harness/planning/critic.html"].text


def test_a_manifest_cannot_publish_a_private_file(tmp_path):
    (tmp_path / "outside.md").write_text("PRIVATE")
    agents = {
        name: {"path": path}
        for name, path in enumerate((".env", "../outside.md", f"{H}/runs/r/plan-review.md"))
    }
    site = build(
        tmp_path,
        {
            f"{H}/agents.manifest.json": {"agents": agents},
            ".env": "PRIVATE",
            f"{H}/runs/r/plan-review.md": "PRIVATE",
        },
    )
    assert not any("PRIVATE" in site[page].text for page in site.pages)


def test_settings(site):
    page = site["settings.html"]
    assert (
        page.by_id("HARNESS_SENTRUX_REQUIRED").text
        == "HARNESS_SENTRUX_REQUIRED true set Demand a signal."
    )
    assert page.by_id("DEBUG").text == "DEBUG 1 commented out"


def test_our_own_site_has_no_broken_link(own_site):
    assert own_site.link_faults() == []


@needs_corpus
def test_the_corpus_site_is_whole(corpus_site):
    folders = [page.split("/")[0] for page in corpus_site.pages]
    assert [folders.count(name) - 1 for name in ("adrs", "schemas", "agents", "runs")] == [
        39,
        45,
        38,
        4,
    ]
    assert corpus_site.link_faults() == []
    amended = [
        page[5:9]
        for page in corpus_site.pages
        if page.startswith("adrs/") and corpus_site[page].all(with_class="hb-banner")
    ]
    assert amended == ["0030", "0032", "0034", "0036", "0039", "0044"]


@needs_corpus
@pytest.mark.parametrize(("log", "images"), [("madr", 4), ("govuk-aws", 4), ("log4brains", 0)])
def test_public_logs_build_with_no_config(tmp_path, log, images):
    site = BuiltSite(CORPUS / "adr-logs" / log, tmp_path)
    assert site.link_faults() == []
    assert len([*tmp_path.glob("adrs/*.png"), *tmp_path.glob("adrs/*.jpg")]) == images
