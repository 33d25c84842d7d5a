schema_version: 1.0.0
round_index: 2
debate_round_focus: wbs
round_summary: Delivery charges are now excluded in writing. The agents still differ on the size of WI-3.
participants: [plan-evaluator, plan-adversary]
claims:
  - Each item has one deliverable and its own test.
rebuttals:
  - WI-3 changes the gateway that charges also use; that deserves its own item.
disputes:
  - Whether to split the gateway change out of WI-3.
recommended_packet_patches:
  - path: execution_plan.sprint_contract.out_of_scope
    value:
      - Exchanges
      - Chargebacks
      - Refunds of delivery charges
review_gate_ready: false
evidence_refs: [plan-packet.yaml, artifacts/adversary-brief-r2.yaml]
severity_scores:
  correctness: 0.4
  security: 0.2
  architecture: 0.45
  test_integrity: 0.3
token_usage:
  per_agent:
    plan-evaluator: 2229
    plan-adversary: 2775
  round_total: 5004
