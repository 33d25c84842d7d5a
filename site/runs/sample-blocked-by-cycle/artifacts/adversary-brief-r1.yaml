schema_version: 1.0.0
edge_cases:
  - Payment lands in the second in which the hold expires.
failure_modes:
  - Holds are deployed before the sweeper, and popular items appear sold out.
acceptance_gaps:
  - AC-2 passes even if the sweeper also releases paid holds.
mitigations:
  - Make WI-2 depend on WI-4.
  - Extend AC-2 to say that paid holds are kept.
recommendation: revise
