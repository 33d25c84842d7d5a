import io
import sys

import pytest

from harnessbook.cli.progress import runs_bar


@pytest.mark.parametrize(
    ("terminal", "total", "shown"), [(True, 500, True), (True, 5, False), (False, 500, False)]
)
def test_only_long_work_on_a_terminal_shows_a_bar(monkeypatch, terminal, total, shown):
    stream = io.StringIO()
    stream.isatty = lambda: terminal
    monkeypatch.setattr(sys, "stderr", stream)
    assert list(runs_bar(iter(range(total)), total)) == list(range(total))
    assert f"{total}/{total}" in stream.getvalue() if shown else stream.getvalue() == ""
