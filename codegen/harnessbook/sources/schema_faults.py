"""What makes a schema unusable, as findings with file, line, pointer and cause."""

from collections.abc import Iterator

from harnessbook.core.findings import Finding, Severity
from harnessbook.core.keywords import draft_uri, join_pointer, split_pointer
from harnessbook.core.masking import mask_text
from harnessbook.core.validation import metaschema_validator, pattern_validator, quoted
from harnessbook.sources.schema_files import Schema


def schema_finding(
    rule: str, schema: Schema, pointer: str, cause: str, severity: Severity = "error"
) -> Finding:
    """`cause` continues a sentence that starts with the place."""
    steps = split_pointer(pointer)
    line = schema.document.line_of(steps) or 1
    # Masked step by step, since a pointer's escapes would hide a path or URL from the masker.
    subject = f"`{join_pointer('#', *map(mask_text, steps))}`" if pointer else "The schema"
    return Finding(rule, severity, schema.path, line, f"{subject} {cause}.")


def invalid_parts(schema: Schema) -> Iterator[Finding]:
    """Where the schema breaks the rules of its own draft."""
    draft = draft_uri(schema.value)
    if draft is None:
        cause = "names an unknown draft; use draft 7, 2019-09 or 2020-12"
        yield schema_finding("invalid-schema", schema, "/$schema", cause)
        return
    for violation in metaschema_validator(draft).violations(schema.value):
        pointer = join_pointer("", *violation.location)
        yield schema_finding("invalid-schema", schema, pointer, violation.message)
    for pointer, value in schema.outline.subschemas.items():
        patterns = {f"{pointer}/pattern": value["pattern"]} if "pattern" in value else {}
        if isinstance(by_pattern := value.get("patternProperties"), dict):
            patterns |= {join_pointer(pointer, "patternProperties", key): key for key in by_pattern}
        for place, pattern in patterns.items():
            if isinstance(pattern, str) and pattern_validator(pattern) is None:
                cause = "is not a valid regular expression"
                yield schema_finding("invalid-schema", schema, place, cause)


def unresolved(schema: Schema, pointer: str, reference: str) -> Finding:
    if reference.lower().startswith(("http:", "https:", "file:", "//")):
        cause = "is not in the schema folder; nothing is fetched, so copy that schema there"
        rule = "remote-ref"
    else:
        rule, cause = "dangling-ref", "does not exist"
        cause += "" if reference.startswith("#") else ", or is not in a JSON Schema file"
    return schema_finding(rule, schema, pointer, f"refers to {quoted(reference)}, which {cause}")
