schema_version: 1.0.0
run_id: sample-plan-gap
status: fail
remediation_class: plan_gap
recommended_next: /harness-plan
failed_acceptance_check_ids: [AC-3, AC-4, AC-5]
steer_attempt: 0
review_tier: lite
eval_status: fail
gap_kind: functional
source_artifacts:
  eval-verdict: artifacts/eval-verdict.yaml
  benchmark-log: artifacts/benchmark-log.yaml
