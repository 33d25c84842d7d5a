schema_version: 1.0.0
edge_cases: []
failure_modes:
  - A broken download is taken for a complete one.
acceptance_gaps: []
mitigations:
  - Put the row count in the file name.
recommendation: proceed
