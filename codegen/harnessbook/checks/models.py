"""The rule that generated models keep up with their schemas."""

import os
from collections.abc import Iterator

from harnessbook.contracts.errors import FaultySchemasError
from harnessbook.contracts.models import has_models, stale_models
from harnessbook.core.findings import Finding
from harnessbook.core.wording import listing
from harnessbook.sources.content import Content

RULES = {"stale-models": "The generated models are not what the schemas now give"}


def model_findings(content: Content) -> Iterator[Finding]:
    """Nothing for a project that has never generated models."""
    project = content.project
    if not (project.schemas and content.schemas and content.schemas.schemas):
        return
    if not has_models(project.models):
        return
    try:
        stale = stale_models(project.schemas, project.root, project.models)
    except FaultySchemasError as error:
        yield from error.findings
        return
    if stale:
        files = listing((f"`{name}` {state}" for name, state in stale.items()), most=3)
        path = os.path.relpath(project.models, project.root).replace(os.sep, "/")
        yield Finding("stale-models", "error", path, None, f"{files}. Run `harnessbook models`.")
