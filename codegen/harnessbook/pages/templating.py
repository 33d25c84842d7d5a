"""The autoescaping Jinja environment behind every page."""

from collections.abc import Callable
from functools import cache
from itertools import zip_longest
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemBytecodeCache, FileSystemLoader, StrictUndefined, nodes
from jinja2.compiler import CodeGenerator, Frame
from jinja2.runtime import Context
from markupsafe import Markup, escape

from harnessbook.core import loose, wording
from harnessbook.pages.badges import badge
from harnessbook.pages.markup import needs_escaping

TEMPLATES = Path(__file__).parent / "templates"
STATIC = Path(__file__).parent / "static"


def _escape(value: object) -> str:
    """As Jinja's own, but finished HTML and harmless text are not copied."""
    if type(value) is Markup or (type(value) is str and not needs_escaping(value)):
        return value
    return str(value) if type(value) in (int, float) else escape(value)


class _Compiler(CodeGenerator):
    def visit_Template(self, node: nodes.Template, frame: Frame | None = None) -> None:  # noqa: N802
        super().visit_Template(node, frame)
        self.writeline("escape = environment.escape")


class _Context(Context):
    def call(self, function: Callable[..., Any], /, *arguments: Any, **named: Any) -> Any:
        """Jinja asks each function whether it wants the context, and none of ours does."""
        named.pop("_loop_vars", None)
        return function(*arguments, **named)


class _Environment(Environment):
    """Jinja, without the work that our templates do not need."""

    code_generator_class = _Compiler
    context_class = _Context
    escape = staticmethod(_escape)

    def getattr(self, obj: Any, attribute: str) -> Any:
        """A key first, which spares an exception for each field of a record."""
        return obj[attribute] if type(obj) is dict and attribute in obj else getattr(obj, attribute)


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
        escape_each=lambda texts: [*map(escape, texts)],
        zip=zip,
        zip_longest=zip_longest,
    )
    return environment


@cache
def macros(template: str) -> Any:
    """The macros of one template, as attributes. Each returns `Markup`."""
    return _environment().get_template(f"{template}.html").module
