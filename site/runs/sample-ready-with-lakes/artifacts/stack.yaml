schema_version: 1.0.0
problem_framing: Where balances are kept.
constraints:
  - Commits in the same transaction as the order
  - No new service
options:
  - name: PostgreSQL
    category: database
    fit_summary: Already holds the orders.
    tradeoffs:
      pros:
        - One transaction covers both.
      cons:
        - Needs care over lock order.
    risks: []
    evidence_refs: []
    recommendation_rank: 1
  - name: Redis
    category: cache
    fit_summary: Fast atomic counters.
    tradeoffs:
      pros:
        - No row locks.
      cons:
        - Cannot commit with the order.
    risks: []
    evidence_refs: []
    recommendation_rank: 2
recommended_primary: PostgreSQL
rationale: Only the orders database can commit the debit and the order together.
