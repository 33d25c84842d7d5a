schema_version: 1.0.0
round_index: 1
gaps:
  - WI-9 does not say who runs the rehearsal.
recommendation: proceed
