schema_version: 1.0.0
round_index: 1
debate_round_focus: all
round_summary: The `PlanPacket` covers all four focuses. The adversary's crash window is real but small, and the
  report from WI-8 would expose it.
participants: [plan-evaluator, plan-adversary]
claims:
  - Every check has a test, and WI-5 returns the debit when the other payment fails.
rebuttals:
  - A crash between debit and charge skips that credit. Acceptable if it can be detected.
disputes: []
recommended_packet_patches: []
review_gate_ready: true
evidence_refs: [plan-packet.yaml, artifacts/adversary-brief-r1.yaml]
severity_scores:
  correctness: 0.3
  security: 0.25
  architecture: 0.15
  test_integrity: 0.2
token_usage:
  per_agent:
    plan-evaluator: 2460
    plan-adversary: 2865
  round_total: 5325
