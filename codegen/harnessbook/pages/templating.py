"""The autoescaping Jinja environment behind every page."""

from functools import cache
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemBytecodeCache, FileSystemLoader, StrictUndefined

from harnessbook.core import loose, wording
from harnessbook.pages.badges import badge

TEMPLATES = Path(__file__).parent / "templates"
STATIC = Path(__file__).parent / "static"


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=FileSystemLoader(TEMPLATES),
        # Compiling the templates would take a third of a small build.
        bytecode_cache=FileSystemBytecodeCache(pattern="harnessbook-pages-%s.cache"),
        autoescape=True,
        auto_reload=False,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals.update(
        badge=badge,
        count=wording.count,
        listing=wording.listing,
        shorten=wording.shorten,
        at=loose.at,
    )
    return environment


@cache
def macros(template: str) -> Any:
    """The macros of one template, as attributes. Each returns `Markup`."""
    return _environment().get_template(f"{template}.html").module
