"""Decides where a link or image in a document leads."""

import posixpath
import re
from dataclasses import dataclass
from pathlib import PurePosixPath
from typing import Literal
from urllib.parse import quote, unquote

from harnessbook.core.files import may_read
from harnessbook.links.catalog import Catalog
from harnessbook.links.nodes import Node

IMAGE_SUFFIXES = (".png", ".jpg", ".jpeg", ".gif", ".webp", ".avif", ".svg")

_REMOTE = re.compile(r"(?:https?:)?//|mailto:|data:image/(?:png|gif|jpeg|webp);", re.IGNORECASE)


@dataclass(frozen=True)
class Destination:
    """One of `node`, `url` and `image` is set, or none where the link is shown unlinked.

    `path` is the project file that the link names, and `anchor` its fragment.
    """

    node: Node | None = None
    url: str | None = None
    image: str | None = None
    path: str = ""
    anchor: str = ""
    fault: Literal["missing file", "missing anchor"] | None = None


class Destinations:
    def __init__(self, catalog: Catalog, anchors: dict[str, frozenset[str]]) -> None:
        """`anchors` are those of each Markdown file that has a page."""
        self._catalog = catalog
        self._project = catalog.content.project
        self._anchors = anchors

    def resolve(self, source: str, url: str) -> Destination:
        if _REMOTE.match(url):
            return Destination(url=f"https:{url}" if url.startswith("//") else url)
        if re.match(r"[a-zA-Z][\w+.-]*:", url):
            return Destination()
        target, _, anchor = url.partition("#")
        target, anchor = unquote(target.partition("?")[0]).replace("\\", "/"), unquote(anchor)
        if "\0" in target:
            return Destination()
        # As on GitHub, a leading slash means the top of the repository.
        top = "/".join(".." for _ in PurePosixPath(self._project.prefix).parts)
        start = top if target.startswith("/") else posixpath.dirname(source)
        path = posixpath.normpath(posixpath.join(start, target.lstrip("/"))) if target else source
        files = self._catalog.files
        for page_path in (path, f"{path}/README.md"):
            if page_path in files:
                return self._on_site(files[page_path], page_path, anchor)
        return self._off_site(path, anchor)

    def repository_url(self, path: str) -> str | None:
        """Where the repository's host shows a file of the project."""
        in_repository = self._in_repository(path)
        base = (self._project.repo_url or "").rstrip("/").removesuffix(".git")
        if not base or in_repository is None:
            return None
        if not re.search(r"/(?:blob|tree|src)/", base):
            base += "/blob/HEAD"
        return f"{base}/{quote(in_repository, errors='replace')}"

    def _in_repository(self, path: str) -> str | None:
        path = posixpath.normpath(posixpath.join(self._project.prefix, path))
        return None if path.split("/")[0] == ".." else path

    def _on_site(self, node: Node, path: str, anchor: str) -> Destination:
        known = self._anchors.get(path)
        if not anchor or known is None or re.fullmatch(r"top|readme|L\d+(?:-L\d+)?", anchor):
            return Destination(node, path=path, anchor=anchor if anchor in (known or ()) else "")
        for spelling in (anchor, anchor.lower(), anchor.removeprefix("user-content-")):
            if spelling in known:
                return Destination(node, path=path, anchor=spelling)
        return Destination(node, path=path, anchor=anchor, fault="missing anchor")

    def _off_site(self, path: str, anchor: str) -> Destination:
        root = self._project.root
        inside = path.split("/")[0] != ".."
        if inside and path.lower().endswith(IMAGE_SUFFIXES) and may_read(root / path, root):
            return Destination(image=path, path=path)
        url = self.repository_url(path)
        if url and anchor:
            url += f"#{quote(anchor)}"
        # Above the repository there is nothing to check: `../../issues/3` is a page on its host.
        missing = self._in_repository(path) and not posixpath.exists(root / path)
        return Destination(url=url, path=path, fault="missing file" if missing else None)
