schema_version: 1.0.0
round_index: 4
debate_round_focus: quality
round_summary: No dispute remains. The adversary notes that the replay test is sequential.
participants: [plan-evaluator, plan-adversary]
claims:
  - Each check has a test that fails without the change.
rebuttals:
  - Replaying a webhook twice in a row does not show what two workers do at once.
disputes: []
recommended_packet_patches: []
review_gate_ready: true
evidence_refs: [plan-packet.yaml, artifacts/adversary-brief-r4.yaml]
severity_scores:
  correctness: 0.25
  security: 0.15
  architecture: 0.15
  test_integrity: 0.4
token_usage:
  per_agent:
    plan-evaluator: 2264
    plan-adversary: 2793
  round_total: 5057
