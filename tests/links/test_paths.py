import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from harnessbook.links.paths import SitePaths, href


@pytest.mark.parametrize(
    ("name", "path"),
    [
        ("plan-packet", "runs/plan-packet.html"),
        ("harness/planning/decompose", "runs/harness/planning/decompose.html"),
        ("Café 日本語", "runs/Café-日本語.html"),
        ("a?b#c", "runs/a-b-c.html"),
        ("CON", "runs/_CON.html"),
    ],
)
def test_a_name_keeps_what_is_safe(name, path):
    assert SitePaths().claim("runs", name) == path


_NAMES = (
    st.sampled_from(["index", "Index", "..", "../x", "a", "A", "a.html/b", "é" * 300]) | st.text()
)


@given(st.lists(_NAMES, max_size=8))
def test_paths_are_safe_and_distinct(names):
    paths = SitePaths()
    claimed = [paths.claim("runs", name).casefold() for name in names]
    assert len({*claimed, "runs/index.html"}) == len(names) + 1
    for path in claimed:
        assert not re.search(r'[\\:*?"<>|#%\s]|/\.|//', path) and path.startswith("runs/")
        assert all(len(part.encode()) < 255 for part in path.split("/"))


@pytest.mark.parametrize(
    ("source", "target", "anchor", "url"),
    [
        ("index.html", "adrs/é.html", "", "adrs/%C3%A9.html"),
        ("adrs/a.html", "adrs/b.html", "x", "b.html#x"),
        ("adrs/a.html", "adrs/a.html", "x", "#x"),
        ("agents/h/a.html", "index.html", "", "../../index.html"),
    ],
)
def test_links_are_relative(source, target, anchor, url):
    assert href(source, target, anchor) == url
