schema_version: 1.0.0
round_index: 2
debate_round_focus: quality
checks:
  - id: quality-tests
    status: pass
    evidence: WI-1 and WI-2 name their tests.
  - id: quality-survey
    status: warn
    evidence: The planning context is partial.
overall_ready: true
