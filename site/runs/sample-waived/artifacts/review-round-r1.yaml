schema_version: 1.0.0
round_index: 1
debate_round_focus: spec
round_summary: The scope is clear. Negative amounts must stay numbers, which AC-2 allows for.
participants: [plan-evaluator, plan-adversary]
claims:
  - AC-1 to AC-3 cover content, safety and size.
rebuttals:
  - Escaping every leading minus would spoil refunds; the exception for amounts is needed.
disputes: []
recommended_packet_patches: []
review_gate_ready: true
evidence_refs: [plan-packet.yaml, artifacts/adversary-brief-r1.yaml]
severity_scores:
  correctness: 0.15
  security: 0.2
  architecture: 0.05
  test_integrity: 0.1
token_usage:
  per_agent:
    plan-evaluator: 2208
    plan-adversary: 2874
  round_total: 5082
