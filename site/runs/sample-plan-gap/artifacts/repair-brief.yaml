schema_version: 1.0.0
run_id: sample-plan-gap
steer_attempt: 1
remediation_class: plan_gap
gap_kind: functional
source_artifacts:
  eval-verdict: artifacts/eval-verdict.yaml
  benchmark-log: artifacts/benchmark-log.yaml
failed_acceptance_check_ids: [AC-3, AC-4, AC-5]
fix_directives:
  - "Revise the `PlanPacket`: its single-warehouse assumption is false, so `/harness-steer` cannot meet AC-3 within\
    \ scope."
  - Either add an item for supplier lead times before WI-3, or show no date for those products.
  - Say in AC-4 what a cart with both kinds of product shows.
constraints:
  - Keep WI-1 and WI-2, which pass.
  - Revert `shop/stock/suppliers.py` unless the new plan includes it.
verification_commands:
  - shop delivery backtest --days 30
