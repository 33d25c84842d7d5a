"""Every rule's stable name, and the fault that it finds."""

from harnessbook.checks import agents, decisions, models, references
from harnessbook.review.rules import BLOCKING_RULES, FINDING_RULES

_READING = {
    "unreadable-file": "A file cannot be read",
    "setting-syntax": "A line of the settings template is not a setting",
    "invalid-schema": "A schema is not valid JSON Schema",
    "dangling-ref": "A $ref leads nowhere",
    "remote-ref": "A $ref leads out of the schema folder",
    "duplicate-id": "Two schemas have the same $id",
    "duplicate-title": "Two schemas would give models of one name",
    "duplicate-module": "Two schemas would give modules of one name",
}

PROJECT_RULES = _READING | decisions.RULES | references.RULES | agents.RULES | models.RULES
RUN_RULES = FINDING_RULES | BLOCKING_RULES
RULES = PROJECT_RULES | RUN_RULES
