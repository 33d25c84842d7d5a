schema_version: 1.0.0
round_index: 1
debate_round_focus: spec
round_summary: AC-4 covered only webhooks that arrive in order. It was rewritten; the question of delivery charges
  stays open.
participants: [plan-evaluator, plan-adversary]
claims:
  - The eight checks cover amounts, delivery, access and audit.
rebuttals:
  - The webhook can arrive before we have stored the provider's reply, and no check says what happens then.
disputes:
  - Whether refunding the last line should also return the delivery charge.
recommended_packet_patches:
  - path: acceptance_checks[3].description
    value: A webhook delivered twice, or before our own commit, settles the refund once.
review_gate_ready: false
evidence_refs: [plan-packet.yaml, artifacts/adversary-brief-r1.yaml]
severity_scores:
  correctness: 0.65
  security: 0.3
  architecture: 0.2
  test_integrity: 0.5
token_usage:
  per_agent:
    plan-evaluator: 2313
    plan-adversary: 3027
  round_total: 5340
