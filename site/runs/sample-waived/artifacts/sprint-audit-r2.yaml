schema_version: 1.0.0
round_index: 2
gaps: []
recommendation: proceed
