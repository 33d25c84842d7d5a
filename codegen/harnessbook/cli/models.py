"""`harnessbook models`."""

from pathlib import Path

import click

from harnessbook.cli.messages import emit_lines, say
from harnessbook.cli.options import PATH, root_option


@click.command()
@click.argument("schemas", required=False, type=PATH)
@click.option(
    "--out",
    metavar="PACKAGE_DIR",
    type=PATH,
    help="The package's own folder.  [default: generated/harness_models in the project]",
)
@click.option("--check", is_flag=True, help="Write nothing; list stale files and exit 1 if any.")
@root_option
def models(schemas: Path | None, out: Path | None, check: bool, root: Path | None) -> None:
    """Generate a Pydantic package from the schemas in SCHEMAS.

    SCHEMAS is a schema folder or a project's root, and defaults to the project's schemas. Each
    model accepts exactly what its schema accepts. Only what changed is rewritten.

    \b
    Example:
      harnessbook models .pi/harness/specs --out src/harness_models
    """
    from harnessbook.contracts.errors import FaultySchemasError
    from harnessbook.contracts.locations import locate_schemas
    from harnessbook.contracts.models import stale_models, write_models
    from harnessbook.core.wording import count

    source = locate_schemas(schemas, root)
    out = out or source.project.models
    source.refuse_output(out)
    try:
        if not check:
            written = write_models(source.folder, source.root, out)
            done = (
                f"{count(len(written.changed), 'file')} changed" if written.changed else "no change"
            )
            say(f"Models for {count(written.schemas, 'schema')} in {out}: {done}.")
        elif stale := stale_models(source.folder, source.root, out):
            emit_lines(*(f"{name} {how}" for name, how in stale.items()))
            say(f"{out} has {count(len(stale), 'stale file')}; run this again without --check.")
            raise SystemExit(1)
        else:
            say(f"{out} is up to date.")
    except FaultySchemasError as error:
        for finding in error.findings:
            say(f"{finding.place}: {finding.message}")
        raise
