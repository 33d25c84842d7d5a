schema_version: 1.0.0
primary:
  claim: Streaming from a cursor makes a background job unnecessary.
  mechanism: Rows are sent as they are read.
  prediction: 100,000 orders export in under 100 MB.
  experiment: Export a seeded database and record peak memory.
  tension_resolution: Memory stays flat whatever the size.
dialectical_fork:
  fork: Can an export outlast a request?
  path_a: "No: stream it."
  path_b: "Yes: send a link later. Present volumes are far from that."
alternatives:
  - claim: Email a nightly file.
    key_bet: Finance always wants the same filter.
recommended_next_steps:
  - Start from the product export.
