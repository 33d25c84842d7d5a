schema_version: 1.0.0
round_index: 1
debate_round_focus: spec
checks:
  - id: spec-ordering
    status: fail
    evidence: AC-4 assumes that the webhook comes last.
  - id: spec-access
    status: pass
    evidence: AC-5 names the permission.
overall_ready: false
