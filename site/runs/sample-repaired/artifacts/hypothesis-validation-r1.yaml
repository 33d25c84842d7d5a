schema_version: 1.0.0
dimensions:
  novelty:
    score: 41
    rationale: A known pattern, new to this code.
  coherence:
    score: 86
    rationale: Keys cover sending; settling is argued less fully.
  testability:
    score: 81
    rationale: Fault injection could refute it.
  impact:
    score: 88
    rationale: It guards against direct loss.
relevance:
  passes: true
  rationale: Moving money once is the heart of the task.
revision_recommended: false
human_summary: A strong bet. The experiment should include concurrent delivery.
