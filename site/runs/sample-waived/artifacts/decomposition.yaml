schema_version: 1.0.0
problem_restatement: Give finance the rows that they can already see, as a file.
problem_types: [design]
scope:
  narrowed_focus: One list, one format.
  excluded:
    - Excel files
    - Scheduled exports
hard_constraints:
  - No data beyond what the list shows.
soft_constraints:
  - No background job.
success_metrics:
  - A month's orders download in under ten seconds.
prior_art:
  best_approach: The product export.
  gap: It does not escape formulas.
  dead_ends:
    - Building the file in the browser, which sees one page only.
tensions:
  - claim_a: The download should start at once.
    claim_b: Exports can be large.
    why_matters: Building the file in memory could stop a worker.
core_tension: An immediate download must not need the whole result in memory.
