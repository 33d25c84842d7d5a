schema_version: 1.0.0
edge_cases: []
failure_modes:
  - A change to retries in `gateway.py` alters how charges behave.
acceptance_gaps: []
mitigations:
  - Make the key an optional argument, and leave charges as they are.
recommendation: revise
