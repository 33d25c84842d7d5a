schema_version: 1.0.0
status: ok
task_ref: artifacts/task-clarification.yaml
summary: A refund is now a flag on the order, set after a blocking call to the provider. Discounts are stored
  per order, not per line.
coverage:
  architecture:
    status: ok
    tools_used: [graphify]
    summary: Only `payments` talks to the provider.
  structure:
    status: ok
    tools_used: [sg]
    summary: "`order.refunded` is read in six places."
  semantic:
    status: ok
    tools_used: [ccc]
    summary: Invoices split tax by line, with their own rounding.
findings:
  - The gateway retries timeouts without an idempotency key.
  - Webhooks are handled by four workers.
key_paths:
  - shop/payments/gateway.py
  - shop/payments/webhooks.py
  - shop/invoices/tax.py
open_questions: []
