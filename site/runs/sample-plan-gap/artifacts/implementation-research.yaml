schema_version: 1.0.0
problem_framing: A table lookup plus working-day arithmetic.
sub_problems:
  - Postcode matching
  - Holidays
internal_references:
  - path: shop/delivery/labels.py
    relevance: Reads the carrier's file.
    reuse_signal: high
  - path: shop/cart/badge.py
    relevance: A fragment outside the page cache.
    reuse_signal: med
external_references: []
solution_patterns:
  - name: Precomputed lookup
    provenance: Delivery pricing
    fit: The table is small.
    tradeoffs:
      pros:
        - No network call.
      cons:
        - Up to a week old.
    risks: []
similar_implementations:
  - name: Delivery pricing
    what_it_solves: Maps postcodes to zones.
    gap_vs_us: It knows nothing of dates.
recommended_approach:
  summary: Import weekly and compute on each request.
  recommended_approach_confidence: high
  confidence_rationale: All the inputs seem to be on hand.
  evidence_refs: [shop/delivery/labels.py, shop/cart/badge.py]
anti_patterns:
  - Using the server's time zone for the cut-off
open_questions: []
