schema_version: 1.0.0
round_index: 1
debate_round_focus: spec
checks:
  - id: spec-bounded
    status: pass
    evidence: Other formats and schedules are excluded.
overall_ready: true
