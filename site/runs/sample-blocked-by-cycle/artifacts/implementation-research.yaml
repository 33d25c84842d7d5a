schema_version: 1.0.0
problem_framing: Lease stock for a limited time.
sub_problems:
  - Taking a hold
  - Expiry racing with payment
internal_references:
  - path: shop/jobs/lease.py
    relevance: Leases with expiry.
    reuse_signal: med
  - path: shop/stock/levels.py
    relevance: The present stock arithmetic.
    reuse_signal: high
external_references: []
solution_patterns:
  - name: Lease
    provenance: The job queue
    fit: A hold is a lease on a quantity.
    tradeoffs:
      pros:
        - Recovers from abandonment.
      cons:
        - Late payments need a rule.
    risks: []
similar_implementations:
  - name: Job leases
    what_it_solves: Frees work from dead workers.
    gap_vs_us: They have no quantities.
recommended_approach:
  summary: Hold rows with an expiry time and a sweeper.
  recommended_approach_confidence: med
  confidence_rationale: The late-payment race is untested.
  evidence_refs: [shop/jobs/lease.py, shop/stock/levels.py]
anti_patterns:
  - Timers in process memory
open_questions: []
