"""What commands print."""

import click

from harnessbook.core.wording import one_line


def say(*lines: str) -> None:
    """Print to standard error, with secrets masked and control characters made visible."""
    click.echo(_safe(lines), err=True, nl=False)


def emit_lines(*lines: str) -> None:
    """As `say`, for a result."""
    emit(_safe(lines))


def emit(result: str) -> None:
    """Print a result, which must be masked already. It is UTF-8 whatever the locale."""
    try:
        click.echo(result.encode(errors="surrogateescape"), nl=False)
    except OSError as error:
        error.filename = "standard output"
        raise


def _safe(lines: tuple[str, ...]) -> str:
    from harnessbook.core.masking import mask_text

    return "".join(f"{one_line(mask_text(line))}\n" for line in lines)
