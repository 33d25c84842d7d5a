schema_version: 1.0.0
run_id: sample-repaired
check_pass: true
gate_status: pass
quality_signal: 7420
quality_signal_summary: Up from 7385, with no new cycles.
bottleneck: modularity
violation_count: 0
phase: execute
recorded_at: '2026-10-28T17:27:00.000Z'
