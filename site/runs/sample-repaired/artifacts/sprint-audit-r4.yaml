schema_version: 1.0.0
round_index: 4
gaps:
  - P4 does not say how many refunds the sandbox day needs.
recommendation: proceed
