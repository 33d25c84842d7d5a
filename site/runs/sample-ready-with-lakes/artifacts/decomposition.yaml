schema_version: 1.0.0
problem_restatement: Hold money for a stranger who has only a code, and let them spend it in parts without ever
  overspending.
problem_types: [design]
scope:
  narrowed_focus: Stored value in one currency, spent through the present checkout.
  excluded:
    - Physical cards
    - Expiry dates
    - Refunds onto a card
hard_constraints:
  - A balance never goes below zero.
  - Codes are not stored in readable form.
soft_constraints:
  - Checkout gains no extra step.
success_metrics:
  - No overspend in 1,000 raced checkouts.
  - Checkout p95 grows by under 20 ms.
prior_art:
  best_approach: Loyalty points keep a balance column.
  gap: It has drifted from its history, and nothing says which is right.
  dead_ends:
    - Treating a card as a coupon, which gets the tax wrong.
tensions:
  - claim_a: A balance must be exact.
    claim_b: Checkout must not wait.
    why_matters: A lock that is too wide would queue unrelated orders.
  - claim_a: Codes should be easy to type.
    claim_b: Codes are as good as cash.
    why_matters: Short codes can be guessed.
core_tension: Exact balances need serialised writes, and checkout is the page that can least afford to wait.
