schema_version: 1.0.0
contract_version: 1.0.0
run_id: sample-repaired
severity: low
findings:
  - "The double settlement that blocked the last review is gone: 200 concurrent pairs gave 200 journal entries."
  - The form from WI-5 accepts a reason made only of spaces, which weakens AC-6.
repro_steps:
  - Open a paid order, choose a line, type three spaces as the reason and submit.
repro_commands:
  - cmd: pytest tests/refunds/test_webhooks.py -k concurrent
    safe_for_phase1: true
block_merge: false
