schema_version: 1.0.0
edge_cases: []
failure_modes: []
acceptance_gaps:
  - AC-4 can pass without concurrent delivery.
mitigations:
  - Deliver the duplicate from a second connection.
recommendation: proceed
