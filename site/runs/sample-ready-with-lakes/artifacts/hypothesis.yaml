schema_version: 1.0.0
primary:
  claim: Locking one card's row while appending to a ledger prevents overspending at no noticeable cost.
  mechanism: Only checkouts that use the same card contend, and the lock is released before the gateway is called.
  prediction: No overspend in 1,000 races, and under 20 ms added at p95.
  experiment: Race 20 checkouts on one card 50 times, then replay a day's traffic.
  tension_resolution: Writes are serialised per card, so other shoppers never wait.
dialectical_fork:
  fork: Is the balance derived or stored?
  path_a: Sum the entries on each read.
  path_b: Cache the sum on the card; this can be added later with no change of interface.
alternatives:
  - claim: Use the payment provider's gift cards.
    key_bet: Its fee costs less than keeping a ledger.
  - claim: Use optimistic version checks.
    key_bet: A retry in the middle of checkout is acceptable.
recommended_next_steps:
  - Write the race test before WI-3.
  - Confirm the tax treatment with finance.
