schema_version: 1.0.0
edge_cases:
  - A filter that matches nothing should still give a header row.
failure_modes: []
acceptance_gaps: []
mitigations:
  - Test the empty export in WI-1.
recommendation: proceed
