schema_version: 1.0.0
primary:
  claim: Recording a refund before sending it, and using its id as the key, makes retries safe.
  mechanism: The provider collapses calls with the same key, and our record settles only once.
  prediction: No duplicate in 500 refunds with dropped replies and repeated webhooks.
  experiment: Run against the sandbox through a proxy that injects faults.
  tension_resolution: Repeating the call is harmless, so its first result need not be known.
dialectical_fork:
  fork: Who says that a refund is final?
  path_a: "The webhook: refunds wait as pending."
  path_b: "The reply to our call: simpler, but wrong when the bank later refuses."
alternatives:
  - claim: Poll the provider and ignore webhooks.
    key_bet: A delay of some minutes is acceptable.
  - claim: Refund in the provider's dashboard and import the results.
    key_bet: Support can work out tax by hand.
recommended_next_steps:
  - Confirm how long keys last.
  - Build the fault proxy before WI-3.
