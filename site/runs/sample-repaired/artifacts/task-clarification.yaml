schema_version: 1.0.0
status: ready
source_task: Support can only refund whole orders. Let them refund one item.
clarified_task: Let support refund chosen lines of a paid order, with their share of tax and discount. Each refund
  reaches the payment provider once and is recorded in the journal.
success_definition: Every check passes against the provider's sandbox, and the journal reconciles.
in_scope:
  - Refund amounts and records
  - Provider calls and webhooks
  - Admin form and customer email
out_of_scope:
  - Exchanges
  - Chargebacks
  - Refunds of delivery charges
acceptance_checks_draft:
  - Refunds of an order never total more than was paid.
  - Refunding every line separately returns exactly the amount paid for the goods.
assumptions:
  - The provider honours an idempotency key for 24 hours.
  - An order has one payment.
risk_level: high
unresolved_questions: []
clarification_rounds: 1
task_input_hash: 653b0dca001f122a
