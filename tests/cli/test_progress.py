import io
import sys

import pytest

from harnessbook.cli.progress import runs_bar


@pytest.mark.parametrize(
    ("terminal", "total", "shown"),
    [("xterm", 500, True), ("xterm", 5, False), ("dumb", 500, False), ("", 500, False)],
)
def test_only_long_work_on_a_terminal_shows_a_bar(monkeypatch, terminal, total, shown):
    stream = io.StringIO()
    stream.isatty = lambda: bool(terminal)
    monkeypatch.setenv("TERM", terminal or "xterm")
    monkeypatch.setattr(sys, "stderr", stream)
    assert list(runs_bar(iter(range(total)), total)) == list(range(total))
    assert f"{total}/{total}" in stream.getvalue() if shown else stream.getvalue() == ""
