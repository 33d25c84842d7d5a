schema_version: 1.0.0
edge_cases:
  - The webhook arrives first.
failure_modes:
  - An early webhook is dropped, and the refund stays pending.
acceptance_gaps:
  - No check covers events out of order.
mitigations:
  - Look refunds up by our own id, and rewrite AC-4.
recommendation: revise
