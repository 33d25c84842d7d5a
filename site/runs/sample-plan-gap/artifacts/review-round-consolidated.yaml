schema_version: 1.0.0
round_index: 1
debate_round_focus: all
round_summary: Accepted. The single-warehouse assumption was questioned and left for the back-test in WI-3 to
  settle.
participants: [plan-evaluator, plan-adversary]
claims:
  - The checks are measurable, and AC-3 tests the whole approach.
rebuttals:
  - Nobody has confirmed that everything ships from one place.
disputes: []
recommended_packet_patches: []
review_gate_ready: true
evidence_refs: [plan-packet.yaml, artifacts/adversary-brief-r1.yaml]
severity_scores:
  correctness: 0.4
  security: 0.05
  architecture: 0.2
  test_integrity: 0.2
token_usage:
  per_agent:
    plan-evaluator: 2327
    plan-adversary: 2622
  round_total: 4949
