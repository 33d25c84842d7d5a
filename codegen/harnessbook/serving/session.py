"""Builds, shows the result, waits for a change, and builds again."""

import gc
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import NoReturn

from harnessbook.core.errors import HarnessbookError
from harnessbook.core.findings import Finding
from harnessbook.core.masking import mask_text
from harnessbook.core.wording import count
from harnessbook.core.workers import Progress, quietly
from harnessbook.pipeline import local_pages
from harnessbook.serving.inputs import Inputs, referenced_files
from harnessbook.serving.preview import Notice, Preview
from harnessbook.serving.server import PreviewServer
from harnessbook.serving.watcher import Watcher
from harnessbook.sources.project import Project, open_project

_MOST_LINES = 8


def serve_project(
    project: Project, port: int, say: Callable[[str], None], progress: Progress = quietly
) -> NoReturn:
    """Runs until interrupted. Only the first build's failure ends it."""
    with PreviewServer(port) as server, Watcher() as watcher:
        session = _Session(project, server, watcher, say, progress)
        session.start()
        with server.answering():
            say(f"Serving at {server.url} until you press Ctrl-C.")
            while True:
                session.rebuild_after_change()


class _Session:
    def __init__(
        self,
        project: Project,
        server: PreviewServer,
        watcher: Watcher,
        say: Callable[[str], None],
        progress: Progress,
    ) -> None:
        self._project, self._server, self._watcher, self._say = project, server, watcher, say
        self._progress = progress
        self._referenced: set[Path] = set()
        self._inputs = Inputs(project)
        self._at_start: list[Finding] = []
        self._findings: list[Finding] = []

    def start(self) -> None:
        preview, pages = self._build()
        self._watch()
        self._at_start = self._findings
        self._server.show(preview)
        self._say(f"Built {count(pages, 'page')}{_totals(self._findings)}.")

    def rebuild_after_change(self) -> None:
        self._watcher.wait_for_change(self._inputs)
        started, before = time.perf_counter(), self._findings
        try:
            self._watch()  # The config may name a folder that is yet to come.
            self._project = open_project(self._project.root)
            preview, pages = self._build()
        except Exception as error:  # Whatever a half-written file causes, the next save may mend.
            self._show_fault(error)
        else:
            self._server.show(replace(preview, notice=self._unreadable_notice()))
            seconds = time.perf_counter() - started
            self._say(
                f"Rebuilt {count(pages, 'page')} in {seconds:.1f} s{_totals(self._findings)}."
            )
            for line in _lines(_new(self._findings, before)):
                self._say(f"  {line}")
        # Only now, so that the browser does not wait for it. The next build reports any fault.
        with suppress(HarnessbookError, OSError):
            self._watch()
        gc.collect()  # Commands seldom look for cycles, and each old site is full of them.

    def _build(self) -> tuple[Preview, int]:
        self._watch()  # First, or an edit during the build would be missed.
        built = local_pages(self._project, self._progress)
        self._referenced = referenced_files(built.linked)
        self._findings = [finding for finding in built.findings if finding.severity != "note"]
        return Preview.of(built.site), len(built.site.pages)

    def _watch(self) -> None:
        self._inputs = Inputs(self._project, self._referenced)
        self._watcher.follow(self._inputs)

    def _show_fault(self, error: Exception) -> None:
        expected = isinstance(error, HarnessbookError)
        fault = mask_text(str(error) if expected else f"{type(error).__name__}: {error}")
        notice = Notice("The site cannot be rebuilt, so this is the last good one.", (fault,))
        self._server.show(replace(self._server.preview, notice=notice))
        self._say(f"{notice.title}\n  {fault}")

    def _unreadable_notice(self) -> Notice | None:
        """Such a file's page is empty or gone, so it cannot explain itself."""
        broken = [f for f in _new(self._findings, self._at_start) if f.rule == "unreadable-file"]
        title = f"{count(len(broken), 'file')} cannot be read. The rest is up to date."
        return Notice(title, _lines(broken)) if broken else None


def _new(findings: Sequence[Finding], earlier: Sequence[Finding]) -> list[Finding]:
    """One that has only moved to another line is not new."""
    known = {(finding.path, finding.message) for finding in earlier}
    return [finding for finding in findings if (finding.path, finding.message) not in known]


def _lines(findings: Sequence[Finding]) -> tuple[str, ...]:
    errors_first = sorted(findings, key=lambda finding: finding.severity != "error")
    lines = [mask_text(f"{f.place}: {f.message}") for f in errors_first[:_MOST_LINES]]
    if more := len(findings) - len(lines):
        lines.append(f"And {more:,} more; see health.html.")
    return tuple(lines)


def _totals(findings: Sequence[Finding]) -> str:
    errors = sum(finding.severity == "error" for finding in findings)
    warnings = len(findings) - errors
    return f", with {count(errors, 'error')} and {count(warnings, 'warning')}" if findings else ""
