schema_version: 1.0.0
problem_framing: What finds the nearest word.
constraints:
  - Within 150 ms
  - No new service
options:
  - name: pg_trgm
    category: database extension
    fit_summary: Indexed similarity beside the catalogue.
    tradeoffs:
      pros:
        - Nothing to synchronise.
      cons:
        - Weak on short words.
    risks: []
    evidence_refs: []
    recommendation_rank: 1
  - name: Search server
    category: service
    fit_summary: Typo tolerance is built in.
    tradeoffs:
      pros:
        - Also offers facets.
      cons:
        - Must be run and kept in step.
    risks: []
    evidence_refs: []
    recommendation_rank: 2
recommended_primary: pg_trgm
rationale: The vocabulary is too small to justify a second store.
