"""The names of all that judging a run can report, and what each means."""

BLOCKING_RULES = {
    "cycle": "Dependency cycle",
    "plan-too-small": "Too few phases, items, checks or risks",
    "missing-id": "Entry without an id",
    "repeated-id": "Duplicate id",
    "incomplete-phase": "Phase without exit criteria or items",
    "unknown-reference": "Reference to something that does not exist",
    "item-without-files": "Work item without files",
    "uncovered-check": "Acceptance check that no item cites",
    "shared-file": "Unordered items share a file",
    "critical-path": "Wrong critical path",
    "consensus-block": "Debate ended in a block",
    "focus-missing": "Review focus not covered",
    "round-not-ready": "Last review round not ready",
    "too-few-rounds": "Too few review rounds",
    "task-unclear": "Task not clarified",
    "plan-status": "Plan status not ready",
    "context-status": "Planning context incomplete",
    "context-coverage": "Planning context coverage failed",
}

FINDING_RULES = {
    "schema-violation": "A run file breaks its schema",
    "stored-verdict-differs": "A stored verdict or approval differs from the recomputed one",
    "duplicate-run-file": "A run holds two copies of one file",
    "critical-path-tie": "The declared critical path is one of several equally long ones",
    "phase-mismatch": "A work item's phase and the phases' lists disagree",
    "needs-later-phase": "A work item depends on one in a later phase",
    "unknown-lake": "The plan names a lake that does not exist",
    "unknown-work-item": "A risk, deliverable or parallel group names an item that does not exist",
    "shared-file-across-phases": "Unordered work items in different phases share a file",
    "not-parallel": "A parallel group holds items that cannot run side by side",
    "too-many-rounds": "The review has more rounds than its profile allows",
    "profile-too-light": "A high-risk plan did not get the full review",
}
