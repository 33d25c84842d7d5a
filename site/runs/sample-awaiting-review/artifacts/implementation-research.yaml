schema_version: 1.0.0
problem_framing: Spelling correction over a small vocabulary.
sub_problems:
  - Keeping the words current
  - Choosing a threshold
internal_references:
  - path: shop/search/query.py
    relevance: The single entry point.
    reuse_signal: high
  - path: shop/admin/customers.py
    relevance: Fuzzy matching without an index.
    reuse_signal: low
external_references: []
solution_patterns:
  - name: Correct and retry
    provenance: Common in site search
    fit: The catalogue has about 9,000 distinct words.
    tradeoffs:
      pros:
        - Ranking is untouched.
      cons:
        - A typo that is a real word is missed.
    risks: []
similar_implementations:
  - name: Customer lookup
    what_it_solves: Tolerates misspelt names.
    gap_vs_us: It scans every row.
recommended_approach:
  summary: A trigram-indexed word list, consulted after an empty search.
  recommended_approach_confidence: med
  confidence_rationale: Trigrams do poorly on swapped letters in short words.
  evidence_refs: [shop/search/query.py, shop/admin/customers.py]
anti_patterns:
  - Tuning and scoring on the same examples
open_questions: []
