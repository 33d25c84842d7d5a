schema_version: 1.0.0
edge_cases: []
failure_modes:
  - Support starts refunding before WI-7 can detect errors.
acceptance_gaps: []
mitigations:
  - Grant the `refunds` permission only after P4.
recommendation: proceed
