"""Turns users' names into safe, distinct paths and anchors."""

import hashlib
import re
import unicodedata
from functools import lru_cache
from urllib.parse import quote

from harnessbook.core.masking import mask_text

_WINDOWS_DEVICE = re.compile(r"(?:con|prn|aux|nul|com\d|lpt\d)(?:\..*)?", re.IGNORECASE)
_LONGEST_PART = 120
_NOT_IN_NAMES = re.compile(r"[^\w.-]+")
_quote = lru_cache(maxsize=4096)(quote)  # Most pages link to the same few places.


class SitePaths:
    """Hands out each path once, even where the file system ignores letter case."""

    def __init__(self) -> None:
        self._taken: set[str] = set()

    def claim(self, folder: str, name: str, suffix: str = ".html") -> str:
        """`folder/name.html` where that is safe and free. Slashes in `name` make sub-folders."""
        name = unicodedata.normalize("NFC", mask_text(name))
        *folders, stem = (_safe_part(part) for part in name.split("/")[-8:])
        # A folder has no dot in its name, so it can never be a file's name too.
        wanted = "/".join([folder, *(part.replace(".", "-") for part in folders), stem])
        path, attempt = wanted, 0
        while path.casefold() == f"{folder}/index" or (path + suffix).casefold() in self._taken:
            path, attempt = f"{wanted}-{_digest(name + str(attempt))}", attempt + 1
        self._taken.add((path + suffix).casefold())
        return path + suffix


class Anchors:
    """Hands out each id of one page once."""

    def __init__(self, *reserved: str) -> None:
        self._taken = set(reserved)

    def claim(self, text: str) -> str:
        anchor = slug = _NOT_IN_NAMES.sub("-", text).strip("-_")[:_LONGEST_PART] or "x"
        while anchor in self._taken:
            anchor = f"{slug}-{_digest(anchor + str(len(self._taken)))}"
        self._taken.add(anchor)
        return anchor


def href(from_page: str, page: str, anchor: str = "") -> str:
    """A relative URL, so that the site works from file:// and under any path."""
    fragment = f"#{_quote(anchor)}" if anchor else ""
    if page == from_page and anchor:
        return fragment
    folder = from_page[: from_page.rfind("/") + 1]
    if page.startswith(folder):
        return _quote(page[len(folder) :]) + fragment
    return "../" * from_page.count("/") + _quote(page) + fragment


def _safe_part(part: str) -> str:
    safe = _NOT_IN_NAMES.sub("-", part).strip(".-")
    safe = safe.encode()[:_LONGEST_PART].decode(errors="ignore")
    if _WINDOWS_DEVICE.fullmatch(safe):
        return f"_{safe}"
    return safe or _digest(part)


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:6]
