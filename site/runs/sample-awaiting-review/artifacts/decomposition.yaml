schema_version: 1.0.0
problem_restatement: Find the product that a shopper meant, without disturbing searches that already work.
problem_types: [selection, optimization]
scope:
  narrowed_focus: Searches with no results.
  excluded: [Synonyms, Autocomplete, Ranking]
hard_constraints:
  - Exact matches keep their order.
soft_constraints:
  - No new service.
success_metrics:
  - Empty searches fall from 11% to under 6%.
prior_art:
  best_approach: Stemming in the full-text index.
  gap: It handles plurals, not slips.
  dead_ends:
    - A hand-kept list of misspellings, which went stale.
tensions:
  - claim_a: Loose matching finds more.
    claim_b: Loose matching finds wrong things.
    why_matters: Bad results look worse than none.
core_tension: Tolerance helps failed searches and harms successful ones.
