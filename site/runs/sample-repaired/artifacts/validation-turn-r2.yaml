schema_version: 1.0.0
round_index: 2
debate_round_focus: wbs
checks:
  - id: wbs-complete
    status: pass
    evidence: Every check has an owner.
  - id: wbs-sized
    status: warn
    evidence: WI-3 spans two packages.
overall_ready: true
