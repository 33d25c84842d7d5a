schema_version: 1.0.0
edge_cases:
  - The shopper has not given a postcode.
failure_modes:
  - Some products ship from elsewhere, on another schedule.
acceptance_gaps: []
mitigations:
  - Run the back-test early.
recommendation: proceed
