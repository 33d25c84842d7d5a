schema_version: 1.0.0
dimensions:
  novelty:
    score: 25
    rationale: The usual method.
  coherence:
    score: 72
    rationale: No evidence is given that dispatch is regular.
  testability:
    score: 91
    rationale: The back-test is decisive.
  impact:
    score: 63
    rationale: A modest gain in sales.
relevance:
  passes: true
  rationale: It yields the date that was asked for.
revision_recommended: false
human_summary: Easy to test, though it takes regular dispatch on trust.
