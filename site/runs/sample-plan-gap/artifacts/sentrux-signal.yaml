schema_version: 1.0.0
run_id: sample-plan-gap
check_pass: false
gate_status: degraded
quality_signal: 7290
quality_signal_summary: Down from 7420.
bottleneck: acyclicity
violation_count: 1
degraded_reasons:
  - "`shop/delivery` and `shop/stock` now import each other."
phase: execute
recorded_at: '2026-11-04T11:17:00.000Z'
