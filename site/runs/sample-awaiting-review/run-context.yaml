schema_version: 1.0.0
run_id: sample-awaiting-review
pi_session_id: ea4ce08f-2a10-5531-ba83-536b6701677e
project_root: /srv/shop
phase: plan
plan_id: plan-typo-search
plan_packet_path: /srv/shop/.pi/harness/runs/sample-awaiting-review/plan-packet.yaml
plan_ready: false
task_summary: "Sample: Make product search forgive typos"
status: active
last_completed_step: execution_plan
last_outcome: draft
next_recommended_command: /harness-plan
owner_pi_session_id: ea4ce08f-2a10-5531-ba83-536b6701677e
updated_at: '2026-11-24T09:12:00.000Z'
