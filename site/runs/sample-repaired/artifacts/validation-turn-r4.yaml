schema_version: 1.0.0
round_index: 4
debate_round_focus: quality
checks:
  - id: quality-properties
    status: pass
    evidence: WI-2 property-tests AC-2.
  - id: quality-rollback
    status: pass
    evidence: The migration only adds a table.
overall_ready: true
