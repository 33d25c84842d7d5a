schema_version: 1.0.0
primary:
  claim: Correcting only empty searches recovers most typos and harms no others.
  mechanism: A misspelt word shares most of its trigrams with the intended one.
  prediction: 80% of logged misspellings find their product.
  experiment: Score a held-out half of the logged set.
  tension_resolution: Loose matching runs only when there is nothing to lose.
dialectical_fork:
  fork: When is a search corrected?
  path_a: Only when it finds nothing.
  path_b: Also when it finds little; a later change of threshold.
alternatives:
  - claim: Move to a search server.
    key_bet: Facets and synonyms will be wanted soon.
  - claim: Match by sound.
    key_bet: Most errors are phonetic.
recommended_next_steps:
  - Collect the test set.
  - Take the plan through review with `plan-evaluator` and `plan-adversary`.
