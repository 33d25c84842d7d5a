schema_version: 1.0.0
dimensions:
  novelty:
    score: 12
    rationale: It repeats existing code.
  coherence:
    score: 92
    rationale: Streaming bounds memory.
  testability:
    score: 94
    rationale: One measurement settles it.
  impact:
    score: 45
    rationale: It saves a monthly chore.
relevance:
  passes: true
  rationale: It is the requested download.
revision_recommended: false
human_summary: Routine and testable.
