schema_version: 1.0.0
run_id: sample-plan-gap
pi_session_id: 335e2c5a-a8f6-5dc0-b1f2-3009ce9b09a2
project_root: /srv/shop
phase: evaluate
plan_id: plan-delivery-estimates
plan_packet_path: /srv/shop/.pi/harness/runs/sample-plan-gap/plan-packet.yaml
plan_ready: true
task_summary: "Sample: Show a delivery date on product pages"
status: active
last_completed_step: review
last_outcome: fail
next_recommended_command: /harness-plan
owner_pi_session_id: 335e2c5a-a8f6-5dc0-b1f2-3009ce9b09a2
updated_at: '2026-11-04T11:31:00.000Z'
steer_attempt: 0
steer_max_attempts: 3
