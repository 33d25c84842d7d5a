"""The autoescaping Jinja environment behind every page."""

from functools import cache
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemBytecodeCache, FileSystemLoader, StrictUndefined, nodes
from jinja2.compiler import CodeGenerator, Frame
from markupsafe import Markup, escape

from harnessbook.core import loose, wording
from harnessbook.pages.badges import badge

TEMPLATES = Path(__file__).parent / "templates"
STATIC = Path(__file__).parent / "static"


class _Compiler(CodeGenerator):
    def visit_Template(self, node: nodes.Template, frame: Frame | None = None) -> None:  # noqa: N802
        super().visit_Template(node, frame)
        self.writeline("escape = environment.escape")


class _Environment(Environment):
    """Autoescapes as Jinja does, but does not copy finished HTML three times at each level."""

    code_generator_class = _Compiler

    @staticmethod
    def escape(value: object) -> str:
        if type(value) is Markup:
            return value
        return str(value) if type(value) in (int, float) else escape(value)


@cache
def _environment() -> Environment:
    environment = _Environment(
        loader=FileSystemLoader(TEMPLATES),
        # Compiling the templates would take a third of a small build.
        bytecode_cache=FileSystemBytecodeCache(pattern="harnessbook-macros-%s.cache"),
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
        zip=zip,
    )
    return environment


@cache
def macros(template: str) -> Any:
    """The macros of one template, as attributes. Each returns `Markup`."""
    return _environment().get_template(f"{template}.html").module
