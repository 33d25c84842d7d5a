import pytest

from tests.support.sites import adr, build

PNG = b"\x89PNG\r\n\x1a\n"


def render(tmp_path, body, **files):
    site = build(
        tmp_path,
        {
            "adrs/0001-a.md": adr(1, body=body),
            "adrs/0002-b.md": adr(2, body="## Why & how?"),
            **files,
        },
    )
    assert site.link_faults() == []
    return site["adrs/0001-a.html"]


def test_it_reads_as_on_github(tmp_path):
    page = render(
        tmp_path,
        "## Plan\n\n5. one\n   - nested\n6. ~~two~~\n\n## Plan\n\n- [x] done\n\n"
        "| a | b |\n|-|-:|\n| `x \\| y` | z |\n\n"
        "> [!WARNING]\n> Mind it.[^1]\n\n```mermaid\ngraph TD; a-->b\n```\n\n"
        "```python\nimport os\n```\n\n[^1]: Why.\n",
    )
    assert [h.attrs["id"] for h in page.all("h2")] == ["plan", "plan-1", "hb-backlinks"]
    assert (
        page.all("ol")[0].attrs["start"] == "5" and page.all("ol")[0].all("ul")[0].text == "nested"
    )
    assert [cell.text for cell in page.all("td")] == ["x | y", "z"]
    assert (
        page.all("s")
        and "checked" in page.all("input")[0].attrs
        and page.all(with_class="markdown-alert-warning")
    )
    assert page.all(with_class="mermaid")[0].text == "graph TD; a-->b"
    assert page.all(with_class="kn")[0].text == "import"


def test_raw_html_is_cleaned_and_placeholders_stay(tmp_path):
    page = render(
        tmp_path,
        "<details open ontoggle='x()'><summary>More</summary>\n\n## Inside\n\n"
        "ADR 0002 at <run_id>/<project>\n\n</details>\n\n"
        "<script>x()</script>\n\n"
        "<a href='javascript:x()' style='position:fixed' class='md-header'>a</a> "
        "<a href='0002-b.md'>b</a> [c](javascript:x()) <div id='__config'></div>",
    )
    assert page.all("details")[0].attrs == {"open": ""}
    assert "ADR 0002 at <run_id>/<project>" in page.text and "<script>x()</script>" in page.text
    assert [a.attrs for a in page.all("a") if a.text == "a"] == [{}]
    assert (page.links["b"], page.links["ADR 0002"]) == ("0002-b.html", "0002-b.html")
    assert not page.all("script") and "c" not in page.links


def test_images_are_published_but_never_from_outside(tmp_path):
    (tmp_path / "secret.png").write_bytes(PNG)
    page = render(
        tmp_path,
        '![a](./my%20figure.png?raw=true) <img src="my figure.png"> '
        "![b](../../secret.png) ![c](/art/x.svg)",
        **{"adrs/my figure.png": PNG, "art/x.svg": "<svg><script>x()</script></svg>"},
    )
    first, second, vector = (image.attrs["src"] for image in page.all("img"))
    assert (
        first == second == "my-figure.png"
        and (tmp_path / "out/adrs/my-figure.png").read_bytes() == PNG
    )
    assert vector.startswith("data:image/svg+xml") and "Image not found: b" in page.text


BODY = (
    "[a](0002-b.md#why--how) [b](0002-b.md#gone) [c](../src/app.py#L3) [d](../../../elsewhere.md)"
)


@pytest.mark.parametrize(
    ("config", "source_link"),
    [
        ("", None),
        (
            'repo_url = "https://git.example/team/shop.git"',
            "https://git.example/team/shop/blob/HEAD/src/app.py#L3",
        ),
        (
            'repo_url = "https://git.example/shop/src/branch/main/"',
            "https://git.example/shop/src/branch/main/src/app.py#L3",
        ),
    ],
)
def test_a_file_outside_the_site_goes_to_the_repository_or_is_unlinked(
    tmp_path, config, source_link
):
    page = render(tmp_path, BODY, **{"src/app.py": "", "harnessbook.toml": config})
    assert [page.links.get(text) for text in "abcd"] == [
        "0002-b.html#why--how",
        "0002-b.html",
        source_link,
        None,
    ]
    assert "a b c d" in page.text
