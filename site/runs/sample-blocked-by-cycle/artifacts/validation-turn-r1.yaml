schema_version: 1.0.0
round_index: 1
debate_round_focus: spec
checks:
  - id: spec-traceable
    status: pass
    evidence: All five checks are cited.
  - id: quality-expiry
    status: warn
    evidence: No test has payment and expiry in the same second.
overall_ready: true
