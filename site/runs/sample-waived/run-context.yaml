schema_version: 1.0.0
run_id: sample-waived
pi_session_id: 07d21a6e-6d95-55fc-a711-d0433ae4b91a
project_root: /srv/shop
phase: plan
plan_id: plan-order-export
plan_packet_path: /srv/shop/.pi/harness/runs/sample-waived/plan-packet.yaml
plan_ready: true
task_summary: "Sample: Export the admin order list as CSV"
status: active
last_completed_step: plan
last_outcome: approved
next_recommended_command: /harness-run
owner_pi_session_id: 07d21a6e-6d95-55fc-a711-d0433ae4b91a
updated_at: '2026-10-20T16:40:00.000Z'
