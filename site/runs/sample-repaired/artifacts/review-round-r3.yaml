schema_version: 1.0.0
round_index: 3
debate_round_focus: schedule
round_summary: WI-3 stays whole, with an optional key. The order of work is accepted.
participants: [plan-evaluator, plan-adversary]
claims:
  - WI-1, WI-3, WI-4, WI-6 and WI-7 form the longest chain.
rebuttals:
  - Agreed, provided that the form is not switched on before reconciliation exists.
disputes: []
recommended_packet_patches: []
review_gate_ready: true
evidence_refs: [plan-packet.yaml, artifacts/adversary-brief-r3.yaml]
severity_scores:
  correctness: 0.25
  security: 0.2
  architecture: 0.2
  test_integrity: 0.3
token_usage:
  per_agent:
    plan-evaluator: 2285
    plan-adversary: 2811
  round_total: 5096
