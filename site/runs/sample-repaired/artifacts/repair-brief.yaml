schema_version: 1.0.0
run_id: sample-repaired
steer_attempt: 2
remediation_class: implementation_gap
gap_kind: functional
source_artifacts:
  eval-verdict: artifacts/eval-verdict.yaml
  adversary-report: artifacts/adversary-report.yaml
  benchmark-log: artifacts/benchmark-log.yaml
failed_acceptance_check_ids: [AC-4, AC-7]
priority_lake_ids: [L-provider]
fix_directives:
  - "AC-4: two workers can both read a refund as pending. In WI-4, lock it and write the journal entry in the\
    \ same transaction."
  - "AC-7: queue the email only from the worker that settled the refund."
constraints:
  - Keep the rounding fix from the first `/harness-steer` attempt.
repro_commands:
  - pytest tests/refunds/test_webhooks.py -k concurrent
verification_commands:
  - pytest tests/refunds
  - shop report reconcile --sandbox
must_pass_before_handoff: true
