schema_version: 1.0.0
dimensions:
  novelty:
    score: 38
    rationale: A standard ledger.
  coherence:
    score: 90
    rationale: Per-card locking explains both predictions.
  testability:
    score: 88
    rationale: Both predictions have a number and a procedure.
  impact:
    score: 74
    rationale: It makes a new product possible.
relevance:
  passes: true
  rationale: It addresses overspending, the task's main hazard.
revision_recommended: false
human_summary: Conventional, coherent and easy to test.
