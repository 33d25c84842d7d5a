import re

import pytest
import yaml

from tests.support.exports import BUILDERS, SITE_NAME, ExportedSite, awkward_project
from tests.support.harness import H, harness
from tests.support.hostile import everywhere, pages_with_injections
from tests.support.projects import invoke, read_tree, write_tree
from tests.support.runs import RUNS
from tests.support.sites import BuiltSite


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    return write_tree(tmp_path_factory.mktemp("awkward"), awkward_project())


@pytest.fixture(scope="module")
def built(project, tmp_path_factory):
    return BuiltSite(project, tmp_path_factory.mktemp("built"))


@pytest.fixture(scope="module", params=BUILDERS)
def exported(request, project, tmp_path_factory):
    return ExportedSite(project, tmp_path_factory.mktemp(request.param), request.param)


def renamed(path):
    return path.replace("README.html", "readme.html")


def substance(article):
    """Every element in order with its attributes, less what only an export has."""
    return [
        (e.tag, {k: renamed(v or "") for k, v in e.attrs.items() if v != "hb-title"}, e.text)
        for e in article.walk()
        if e.attrs.get("class") not in ("hb-raw", "headerlink") and e.attrs.get("id") != "__skip"
    ]


def without_extras(element):
    element.children = [
        child if isinstance(child, str) else without_extras(child)
        for child in element.children
        if isinstance(child, str) or child.attrs.get("class") not in ("headerlink", "hb-summary")
    ]
    element.attrs.pop("data-search-exclude", None)
    return element


def test_every_page_holds_what_it_holds_in_our_own_build(built, exported):
    assert exported.pages == sorted(map(renamed, built.pages))
    for page in built.pages:
        ours, theirs = without_extras(built[page]), without_extras(exported[renamed(page)])
        assert substance(theirs) == substance(ours), page
        assert [pre.raw_text for pre in theirs.all("pre")] == [p.raw_text for p in ours.all("pre")]


def test_links_and_anchors_lead_somewhere(exported):
    assert exported.link_faults() == []


def test_text_stays_text(built, exported):
    assert pages_with_injections(exported) == []
    assert [e for e in exported.search_entries if "<x-evil" in str(e)] == []
    for page in built.pages[1:]:
        title = exported.whole(renamed(page)).all("title")[0].text
        assert title.endswith(f" - {SITE_NAME}")
        assert title.startswith(built.whole(page).all("title")[0].text.removesuffix(SITE_NAME))


def test_the_navigation_has_the_records_and_not_the_runs(exported):
    links = exported.whole("adrs/0030-tags.html").all(with_class="md-nav--primary")[0].links
    assert links["0030 !ENV HOME"].endswith("0030-tags.html")
    assert [url for url in links.values() if "runs/" in url] == ["../runs/index.html"]


def test_a_run_is_searched_by_its_summary_alone(exported):
    (entry,) = [e for e in exported.search_entries if e["location"].startswith("runs/wish-list-7")]
    assert "wish-list-7" in entry["text"]
    assert len(entry["text"]) < 300


def test_the_config_is_plain_yaml_with_no_plug_in_of_ours(tmp_path):
    files = harness(**{"harnessbook.toml": 'site_url = "https://example.org/book/"'})
    invoke("export", write_tree(tmp_path / "project", files), "--out", tmp_path / "out")
    config = yaml.safe_load((tmp_path / "out/mkdocs.yml").read_bytes())
    assert config["site_url"] == "https://example.org/book/"
    assert not {"plugins", "hooks"} & config.keys()


def test_a_second_export_drops_old_pages_and_keeps_other_files(tmp_path):
    root = write_tree(tmp_path, harness(**{"harnessbook.toml": 'docs = ["."]'}))
    invoke("export", root, "--out", root / "book")
    first = read_tree(root / "book")
    write_tree(root, {"book/site/index.html": "Built"})
    invoke("export", root, "--out", root / "book")
    assert read_tree(root / "book") == first | {"site/index.html": b"Built"}
    (root / H / "docs/adrs/0020-choice.md").unlink()
    invoke("export", root, "--out", root / "book")
    assert first.keys() - read_tree(root / "book").keys() == {"docs/adrs/0020-choice.md"}


@pytest.mark.parametrize("out", [".", "src", f"{H}/docs/book", f"{RUNS}/wish-list-7/book"])
def test_an_output_folder_that_is_not_ours(tmp_path, out):
    before = read_tree(write_tree(tmp_path, harness(**{"src/app.py": "x"})))
    result = invoke("export", tmp_path, "--out", tmp_path / out)
    assert result.exit_code == 2
    assert re.fullmatch(r"Error: .*give --out.*\n", result.stderr)
    assert read_tree(tmp_path) == before


def test_no_secret_leaves(tmp_path):
    secret = "ghp_" + "a1B2" * 9
    root = write_tree(tmp_path / "project", everywhere(secret, secret))
    assert invoke("export", root, "--out", tmp_path / "out").exit_code == 0
    written = read_tree(tmp_path / "out")
    assert [name for name, data in written.items() if b"a1B2a1B2" in name.encode() + data] == []
