import tracemalloc

from markupsafe import Markup

from harnessbook.pages.page import Page, Section


def test_a_packed_page_is_small_in_memory_and_unpacks_whole():
    body = Markup("<p>Größe</p>" * 100_000)
    page = Page("a.html", "A", (Section("", "A", body), Section("b", "B", Markup("<hr>"))))
    tracemalloc.start()
    packed = page.pack()
    held, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert held < len(body) / 100
    assert packed.unpack() == page
