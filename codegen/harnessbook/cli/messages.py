"""What commands print for people to read."""

import click


def say(message: str) -> None:
    """Print to standard error, with secrets masked and control characters made visible."""
    from harnessbook.core.masking import mask_text

    click.echo(mask_text(message), err=True)


def emit(result: str) -> None:
    """Print a result, which must be masked already. It is UTF-8 whatever the locale."""
    click.echo(result.encode(), nl=False)
