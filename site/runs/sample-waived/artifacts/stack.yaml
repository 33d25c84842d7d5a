schema_version: 1.0.0
problem_framing: How to write CSV.
constraints:
  - No new dependency
options:
  - name: Python csv module
    category: standard library
    fit_summary: Writes a row at a time.
    tradeoffs:
      pros:
        - Quotes correctly.
      cons:
        - Formula escaping is left to us.
    risks: []
    evidence_refs: []
    recommendation_rank: 1
recommended_primary: Python csv module
rationale: It does all that is needed.
