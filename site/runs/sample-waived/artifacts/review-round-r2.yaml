schema_version: 1.0.0
round_index: 2
debate_round_focus: quality
round_summary: The tests are adequate. The unsurveyed legacy admin shares no code with this change.
participants: [plan-evaluator, plan-adversary]
claims:
  - Every check has an automated test.
rebuttals:
  - A connection lost midway leaves a short file that looks whole. Tolerable, since the list shows the row count.
disputes: []
recommended_packet_patches: []
review_gate_ready: true
evidence_refs: [plan-packet.yaml, artifacts/adversary-brief-r2.yaml]
severity_scores:
  correctness: 0.2
  security: 0.1
  architecture: 0.1
  test_integrity: 0.15
token_usage:
  per_agent:
    plan-evaluator: 2138
    plan-adversary: 3081
  round_total: 5219
