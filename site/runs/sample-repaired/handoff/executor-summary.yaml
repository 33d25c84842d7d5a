schema_version: 1.0.0
execution_status: completed
files_changed:
  - migrations/0039_refunds.sql
  - shop/admin/refunds.py
  - shop/payments/gateway.py
  - shop/payments/journal.py
  - shop/payments/webhooks.py
  - shop/refunds/allocate.py
  - shop/refunds/models.py
  - shop/refunds/notify.py
  - shop/refunds/send.py
  - shop/reports/reconcile.py
  - templates/admin/refund.html
validation_summary: "The first repair fixed a lost cent in WI-2. This one locks the refund while settling it,\
  \ so concurrent webhooks write one entry. `shop/payments/journal.py` was not planned: it had to join the caller's\
  \ transaction. All eight checks pass."
rollback_refs:
  revert_branch: revert/partial-refunds
handoff_ready:
  evaluator: true
  adversary: true
