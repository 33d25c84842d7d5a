schema_version: 1.0.0
run_id: sample-repaired
pi_session_id: 43bc39ba-49a1-549a-bcb2-81860315c2bf
project_root: /srv/shop
phase: adversary
plan_id: plan-partial-refunds
plan_packet_path: /srv/shop/.pi/harness/runs/sample-repaired/plan-packet.yaml
plan_ready: true
task_summary: "Sample: Refund single items of an order"
status: completed
last_completed_step: review
last_outcome: pass
next_recommended_command: /harness-policy-status
owner_pi_session_id: 43bc39ba-49a1-549a-bcb2-81860315c2bf
updated_at: '2026-10-28T17:48:00.000Z'
steer_approved: true
steer_attempt: 2
steer_max_attempts: 3
