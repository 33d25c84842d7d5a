"""The command line. Commands import the library when they run, so that `--help` is instant."""

import atexit
import gc
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import click

from harnessbook.cli.adr import adr
from harnessbook.cli.build import build
from harnessbook.cli.check import check
from harnessbook.cli.diff import diff
from harnessbook.cli.export import export
from harnessbook.cli.messages import say
from harnessbook.cli.models import models
from harnessbook.cli.publish import publish
from harnessbook.cli.report import report
from harnessbook.cli.serve import serve
from harnessbook.core.errors import HarnessbookError


@contextmanager
def _masking_usage_errors() -> Iterator[None]:
    """They quote what was typed."""
    try:
        yield
    except click.UsageError as error:
        from harnessbook.core.masking import mask_text

        message = error.format_message()
        if (masked := mask_text(message)) == message:
            raise
        raise click.UsageError(masked, error.ctx) from None


class _Commands(click.Group):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        with _masking_usage_errors():
            return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            with _masking_usage_errors():
                return super().invoke(ctx)
        except HarnessbookError as error:
            say(f"Error: {error}")
        except BrokenPipeError:
            raise  # click ends quietly when the reader of a pipe has gone.
        except OSError as error:
            say(f"Error: Cannot use {error.filename or 'a file'}: {error.strerror}.")
        raise SystemExit(2)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="harnessbook")
def main() -> None:
    """Pydantic models and a cross-linked site from JSON Schemas, ADRs and agent runs.

    Exit codes: 0 done, 1 the content fails a check, 2 the command could not run.
    """
    # Commands make many objects and few cycles; looking for them often costs a tenth of a build.
    gc.set_threshold(1_000_000, 10, 10)
    atexit.register(gc.freeze)  # Nor is one last look worth the wait.


main.add_command(build)
main.add_command(serve)
main.add_command(export)
main.add_command(check)
main.add_command(report)
main.add_command(publish)
main.add_command(models)
main.add_command(diff)
main.add_command(adr)
