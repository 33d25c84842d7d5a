schema_version: 1.0.0
problem_framing: How to count working days.
constraints:
  - Warehouse closures can be added
options:
  - name: Own holiday table
    category: data
    fit_summary: About twelve rows a year.
    tradeoffs:
      pros:
        - Covers closures.
      cons:
        - Needs a yearly update.
    risks: []
    evidence_refs: []
    recommendation_rank: 1
  - name: Holiday library
    category: library
    fit_summary: Knows public holidays.
    tradeoffs:
      pros:
        - No upkeep.
      cons:
        - Misses closures.
    risks: []
    evidence_refs: []
    recommendation_rank: 2
recommended_primary: Own holiday table
rationale: Closures matter as much as public holidays, and only we know them.
