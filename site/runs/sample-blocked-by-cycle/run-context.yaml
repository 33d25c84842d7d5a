schema_version: 1.0.0
run_id: sample-blocked-by-cycle
pi_session_id: f1792532-8e69-5500-90f9-8345c204987e
project_root: /srv/shop
phase: plan
plan_id: plan-stock-holds
plan_packet_path: /srv/shop/.pi/harness/runs/sample-blocked-by-cycle/plan-packet.yaml
plan_ready: false
task_summary: "Sample: Hold stock for ten minutes during checkout"
status: active
last_completed_step: plan_review
last_outcome: packet_patched
next_recommended_command: /harness-plan
owner_pi_session_id: f1792532-8e69-5500-90f9-8345c204987e
updated_at: '2026-11-10T10:05:00.000Z'
