schema_version: 1.0.0
problem_framing: Add stored value as a second way to pay.
sub_problems:
  - Atomic debits
  - Code secrecy
  - Undoing a debit when the other payment fails
internal_references:
  - path: shop/payments/journal.py
    relevance: An append-only table with the same shape.
    reuse_signal: high
  - path: shop/auth/throttle.py
    relevance: Rate limiter to reuse for guesses.
    reuse_signal: high
external_references: []
solution_patterns:
  - name: Append-only ledger
    provenance: Bookkeeping practice
    fit: A card has few entries, so summing is cheap.
    tradeoffs:
      pros:
        - History and balance cannot disagree.
      cons:
        - A correction needs a reversing entry.
    risks: []
similar_implementations:
  - name: Payment journal
    what_it_solves: Records every charge.
    gap_vs_us: It never has to refuse an entry.
recommended_approach:
  summary: A ledger with a per-card lock and compensating credits.
  recommended_approach_confidence: high
  confidence_rationale: The journal and the limiter are both in production.
  evidence_refs: [shop/payments/journal.py, shop/auth/throttle.py]
anti_patterns:
  - Holding the lock during the gateway call
  - Floating-point money
open_questions: []
