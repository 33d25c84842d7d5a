schema_version: 1.0.0
problem_framing: Repeat the product export for orders.
sub_problems:
  - Sharing filters
  - Escaping cells
internal_references:
  - path: shop/admin/products.py
    relevance: A streaming export.
    reuse_signal: high
  - path: shop/admin/orders.py
    relevance: Builds the filtered query.
    reuse_signal: high
external_references: []
solution_patterns:
  - name: Streamed response
    provenance: The product export
    fit: Same framework and similar size.
    tradeoffs:
      pros:
        - Constant memory.
      cons:
        - An error cuts the file short.
    risks: []
similar_implementations:
  - name: Product export
    what_it_solves: Downloads the catalogue.
    gap_vs_us: Its text does not come from customers.
recommended_approach:
  summary: Stream `filtered_orders` through the `csv` module.
  recommended_approach_confidence: high
  confidence_rationale: The same approach already serves a larger table.
  evidence_refs: [shop/admin/products.py, shop/admin/orders.py]
anti_patterns:
  - Joining strings with commas
open_questions: []
