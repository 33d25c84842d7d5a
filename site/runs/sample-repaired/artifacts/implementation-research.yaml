schema_version: 1.0.0
problem_framing: Make an external side effect happen once.
sub_problems:
  - Idempotent sending
  - Idempotent settling
  - Allocating cents
internal_references:
  - path: shop/mail/outbox.py
    relevance: Records first and sends later.
    reuse_signal: high
  - path: shop/invoices/tax.py
    relevance: Splits tax by line.
    reuse_signal: med
external_references: []
solution_patterns:
  - name: Transactional outbox
    provenance: The mail queue
    fit: The intent survives a crash.
    tradeoffs:
      pros:
        - Retries are safe.
      cons:
        - It adds a pending state.
    risks: []
similar_implementations:
  - name: Mail outbox
    what_it_solves: Sends each message at least once.
    gap_vs_us: A duplicate email costs nothing.
recommended_approach:
  summary: Pending records, idempotency keys and settlement by webhook.
  recommended_approach_confidence: med
  confidence_rationale: The sandbox may order events more neatly than production.
  evidence_refs: [shop/mail/outbox.py, shop/invoices/tax.py]
anti_patterns:
  - A new key on each retry
  - Calling the provider inside a transaction
open_questions:
  - Can a webhook arrive before the reply to our call?
