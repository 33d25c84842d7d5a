schema_version: 1.0.0
contract_version: 1.0.0
run_id: sample-repaired
status: pass
failed_checks: []
regression_flags: []
confidence: 0.93
recommended_action: proceed_to_adversary
