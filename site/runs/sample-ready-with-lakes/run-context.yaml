schema_version: 1.0.0
run_id: sample-ready-with-lakes
pi_session_id: e7810bf9-9848-5261-b65b-e0982d332252
project_root: /srv/shop
phase: plan
plan_id: plan-gift-cards
plan_packet_path: /srv/shop/.pi/harness/runs/sample-ready-with-lakes/plan-packet.yaml
plan_ready: false
task_summary: "Sample: Sell gift cards and accept them at checkout"
status: active
last_completed_step: plan_review
last_outcome: awaiting_approval
next_recommended_command: /harness-plan
owner_pi_session_id: e7810bf9-9848-5261-b65b-e0982d332252
updated_at: '2026-11-17T14:22:00.000Z'
