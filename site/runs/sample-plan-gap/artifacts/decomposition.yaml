schema_version: 1.0.0
problem_restatement: Predict an arrival date from a postcode and the time of day.
problem_types: [optimization]
scope:
  narrowed_focus: Domestic parcels with the present carrier.
  excluded:
    - Changes to stock or fulfilment
    - Deliveries abroad
hard_constraints:
  - No carrier call while a page renders.
soft_constraints:
  - Show one date, not a range.
success_metrics:
  - 90% of parcels arrive by the date shown.
prior_art:
  best_approach: The fixed range at checkout.
  gap: It is too slow for cities and too fast for islands.
  dead_ends:
    - The carrier's live quote, which takes most of a second.
tensions:
  - claim_a: An early date wins the sale.
    claim_b: A missed date loses the customer.
    why_matters: Padding trades one loss for the other.
core_tension: The date has to be as early as we can reliably meet.
