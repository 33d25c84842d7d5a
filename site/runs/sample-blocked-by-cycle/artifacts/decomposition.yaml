schema_version: 1.0.0
problem_restatement: Close the gap between seeing an item in stock and paying for it.
problem_types: [design]
scope:
  narrowed_focus: The minutes between starting checkout and paying.
  excluded:
    - Back orders
    - Stock in several warehouses
hard_constraints:
  - Stock never goes negative.
soft_constraints:
  - Browsing takes no locks.
success_metrics:
  - No oversold orders in a simulated sale.
prior_art:
  best_approach: Checking stock again just before payment.
  gap: Two shoppers can both pass that check.
  dead_ends:
    - Reducing stock at add-to-cart, which emptied the shelves.
tensions:
  - claim_a: A shopper who is paying should keep the item.
    claim_b: One who has left should not.
    why_matters: The server cannot tell them apart.
core_tension: A hold long enough for slow buyers also hides stock from willing ones.
