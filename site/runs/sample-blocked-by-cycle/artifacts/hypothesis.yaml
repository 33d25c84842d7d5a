schema_version: 1.0.0
primary:
  claim: Ten-minute holds end overselling while hiding little stock.
  mechanism: Holds are taken under a lock, and most are converted within minutes.
  prediction: No oversales, and under 3% of stock held by abandoned carts.
  experiment: Replay the last sale with its real abandonment times.
  tension_resolution: Expiry caps what a departed shopper can cost.
dialectical_fork:
  fork: What ends a hold?
  path_a: A sweeper releases it.
  path_b: Readers ignore it once it is old, and it is cleaned up later.
alternatives:
  - claim: Queue shoppers for scarce items.
    key_bet: Overselling happens only in announced sales.
recommended_next_steps:
  - Measure checkout times at p95.
