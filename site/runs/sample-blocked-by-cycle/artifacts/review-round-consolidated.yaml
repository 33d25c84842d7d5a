schema_version: 1.0.0
round_index: 1
debate_round_focus: all
round_summary: "Accepted with one patch: WI-2 now waits for WI-4, so that holds never ship without expiry. The\
  \ graph check was not run again."
participants: [plan-evaluator, plan-adversary]
claims:
  - The chain from WI-1 to WI-5 is complete and ordered.
rebuttals:
  - If WI-2 is deployed before WI-4, holds pile up and nothing frees them.
disputes:
  - Whether the order of deployment belongs in the dependency graph or behind a feature flag.
recommended_packet_patches:
  - path: execution_plan.work_items[1].depends_on
    value: [WI-1, WI-4]
review_gate_ready: true
evidence_refs: [plan-packet.yaml, artifacts/adversary-brief-r1.yaml]
severity_scores:
  correctness: 0.45
  security: 0.1
  architecture: 0.3
  test_integrity: 0.25
token_usage:
  per_agent:
    plan-evaluator: 2264
    plan-adversary: 2730
  round_total: 4994
