schema_version: 1.0.0
round_index: 1
gaps: []
recommendation: proceed
