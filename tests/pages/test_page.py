import tracemalloc
from dataclasses import replace

from markupsafe import Markup

from harnessbook.pages.packing import Packed, digest_of, pack
from harnessbook.pages.page import Page, Section


def test_a_packed_page_is_small_in_memory_and_unpacks_whole():
    body = Markup("<p>Größe</p>" * 100_000)
    page = Page("a.html", "A", (Section("", "A", body), Section("b", "B", Markup("<hr>"))))
    tracemalloc.start()
    packed = pack(page.parts())
    held, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert held < len(body) / 100
    sections = Packed(digest_of(packed), read=lambda: packed, anew=bytes)
    assert replace(page, sections=(), packed=sections).unpack() == page
