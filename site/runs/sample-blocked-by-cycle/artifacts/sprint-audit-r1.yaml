schema_version: 1.0.0
round_index: 1
gaps:
  - No exit criterion mentions monitoring the sweeper.
recommendation: proceed
