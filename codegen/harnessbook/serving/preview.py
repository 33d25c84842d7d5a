"""What the browser is given: the last good site, with a script that keeps each page current."""

import hashlib
import mimetypes
from collections.abc import Mapping
from dataclasses import dataclass
from http import HTTPStatus
from pathlib import Path
from typing import NamedTuple, Self

from markupsafe import Markup

from harnessbook.output.site import SiteFiles
from harnessbook.pages.site import Site

# No page's path starts with an underscore.
SOCKET_PREFIX = "_harnessbook/socket/"
_SCRIPT_PATH = "_harnessbook/reload.js"
_SCRIPT = Path(__file__).with_name("reload.js").read_bytes()
_TAG = Markup('<script src="/{}" data-socket="/{}" data-version="{}"></script></body>')
_NOT_FOUND = b"""\
<!doctype html>
<html lang="en"><meta charset="utf-8"><meta name="color-scheme" content="light dark">
<title>No such page</title><link rel="icon" href="/assets/images/favicon.png">
<body style="max-width: 36em; margin: 15vh auto; padding: 1em; font: 1rem/1.5 system-ui">
<h1>No such page</h1>
<p>If its source appears, it will load here. <a href="/">Go to the home page</a>.</p>
</body></html>
"""
# The module's own table differs with what is installed, and Windows can call scripts plain text.
_TYPES = mimetypes.MimeTypes()
_TYPES.add_type("image/webp", ".webp")


class Answer(NamedTuple):
    status: HTTPStatus
    content_type: str
    body: bytes


@dataclass(frozen=True)
class Notice:
    """Shown over every page. Its text must be masked already."""

    title: str
    lines: tuple[str, ...]


@dataclass(frozen=True)
class Preview:
    """`needs` are the images and data of each page that has any."""

    files: Mapping[str, bytes]
    needs: Mapping[str, Mapping[str, bytes]]
    notice: Notice | None = None

    @classmethod
    def of(cls, site: Site) -> Self:
        needs = {page.path: page.files for page in site.pages if page.files}
        return cls(SiteFiles(site), needs)

    def answer(self, path: str) -> Answer:
        """`path` is a key, never a place on disk."""
        if path == _SCRIPT_PATH:
            return Answer(HTTPStatus.OK, "text/javascript", _SCRIPT)
        status = HTTPStatus.OK if path in self.files else HTTPStatus.NOT_FOUND
        if status is HTTPStatus.OK and not path.endswith(".html"):
            content_type = _TYPES.guess_type(path)[0] or "application/octet-stream"
            return Answer(status, content_type, self.files[path])
        before, _, after = self.files.get(path, _NOT_FOUND).rpartition(b"</body>")
        tag = _TAG.format(_SCRIPT_PATH, SOCKET_PREFIX, self.version(path))
        return Answer(status, "text/html; charset=utf-8", before + tag.encode() + after)

    def version(self, path: str) -> str:
        """Changes only with this page, so that a reader keeps their place while others change."""
        digest = hashlib.sha256(self.files.get(path, _NOT_FOUND))
        for data in self.needs.get(path, {}).values():
            digest.update(data)
        return digest.hexdigest()[:16]
