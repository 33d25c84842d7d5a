schema_version: 1.0.0
problem_restatement: Return part of a payment exactly once, over a network that loses and repeats messages.
problem_types: [design, optimization]
scope:
  narrowed_focus: Line refunds on orders with one payment.
  excluded:
    - Exchanges
    - Chargebacks
    - Refunds of delivery charges
hard_constraints:
  - Never return more than was paid.
  - Every refund has an author.
soft_constraints:
  - Support sees a result within seconds.
success_metrics:
  - No duplicates in 500 refunds with injected faults.
  - No reconciliation difference.
prior_art:
  best_approach: The whole-order refund.
  gap: It cannot tell a timeout from a failure.
  dead_ends:
    - Refunding everything and charging again.
tensions:
  - claim_a: A failed call must be retried.
    claim_b: A successful one must not be repeated.
    why_matters: After a timeout, we cannot tell which it was.
  - claim_a: Equal items should refund equally.
    claim_b: The refunds must sum to the payment.
    why_matters: Cents do not divide evenly.
  - claim_a: Support wants an answer at once.
    claim_b: The provider settles later.
    why_matters: A premature success misleads the customer.
core_tension: We must retry without knowing whether the first attempt moved money.
