schema_version: 1.0.0
problem_framing: Where holds are kept.
constraints:
  - Consistent with stock levels
options:
  - name: PostgreSQL
    category: database
    fit_summary: Holds sit beside stock.
    tradeoffs:
      pros: [Transactional.]
      cons:
        - Needs a sweeper.
    risks: []
    evidence_refs: []
    recommendation_rank: 1
  - name: Redis
    category: cache
    fit_summary: Keys expire by themselves.
    tradeoffs:
      pros:
        - No sweeper.
      cons:
        - Can disagree with the database.
    risks: []
    evidence_refs: []
    recommendation_rank: 2
recommended_primary: PostgreSQL
rationale: A hold and the stock it covers must change together.
