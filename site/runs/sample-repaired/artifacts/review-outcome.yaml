schema_version: 1.0.0
run_id: sample-repaired
status: pass
remediation_class: pass
recommended_next: /harness-policy-status
failed_acceptance_check_ids: []
steer_attempt: 2
review_tier: full
eval_status: pass
adversary_status: proceed
source_artifacts:
  eval-verdict: artifacts/eval-verdict.yaml
  adversary-report: artifacts/adversary-report.yaml
  benchmark-log: artifacts/benchmark-log.yaml
