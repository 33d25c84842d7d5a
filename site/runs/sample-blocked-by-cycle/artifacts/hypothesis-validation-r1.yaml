schema_version: 1.0.0
dimensions:
  novelty:
    score: 30
    rationale: Common in ticketing.
  coherence:
    score: 82
    rationale: The lock accounts for the main prediction.
  testability:
    score: 66
    rationale: Nothing shows that abandonment times are logged.
  impact:
    score: 79
    rationale: It removes a frequent complaint.
relevance:
  passes: true
  rationale: It targets the gap that causes overselling.
revision_recommended: true
human_summary: Sound, but the replay needs data that may not have been kept.
