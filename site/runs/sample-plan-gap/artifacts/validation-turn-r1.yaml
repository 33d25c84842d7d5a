schema_version: 1.0.0
round_index: 1
debate_round_focus: spec
checks:
  - id: spec-measurable
    status: pass
    evidence: AC-3 and AC-5 have thresholds.
  - id: spec-assumptions
    status: warn
    evidence: The first assumption cites no evidence.
overall_ready: true
