schema_version: 1.0.0
contract_version: 1.1.0
plan_id: plan-partial-refunds
task_id: task-partial-refunds
scope: Let support refund chosen lines of a paid order, with their share of tax and discount. Each refund reaches
  the payment provider once and is recorded in the journal.
assumptions:
  - The provider honours an idempotency key for 24 hours.
  - An order has one payment.
risk_level: high
acceptance_checks:
  - id: AC-1
    description: Refunds of an order never total more than was paid.
  - id: AC-2
    description: Refunding every line separately returns exactly the amount paid for the goods.
  - id: AC-3
    description: Retrying after a timeout makes one refund at the provider.
  - id: AC-4
    description: A webhook delivered twice, or before our own commit, settles the refund once.
  - id: AC-5
    description: Only staff with the `refunds` permission can refund.
  - id: AC-6
    description: Each refund records who made it and why.
  - id: AC-7
    description: The customer gets one email for each settled refund.
  - id: AC-8
    description: The daily reconciliation shows no difference from the provider.
rollback_plan:
  revert_commit_ready: true
  rollback_artifacts:
    revert_command: git revert --no-edit main..feature/partial-refunds
    revert_branch: revert/partial-refunds
    patch_bundle: rollback/partial-refunds.patch
executor_strategy: per_lake
execution_plan:
  schema_version: 1.0.0
  phases:
    - phase_id: P1
      name: Amounts
      objective: Know what each line is worth.
      entry_criteria:
        - The plan is approved.
      exit_criteria:
        - Property tests on allocation pass.
      milestone: Refunds can be calculated
      work_item_ids: [WI-1, WI-2]
    - phase_id: P2
      name: Provider
      objective: Move the money once.
      entry_criteria:
        - P1 has met its exit criteria.
      exit_criteria:
        - Retry and replay tests pass.
      milestone: A sandbox refund settles
      work_item_ids: [WI-3, WI-4]
    - phase_id: P3
      name: People
      objective: Let support refund, and tell the customer.
      entry_criteria:
        - P2 has met its exit criteria.
      exit_criteria:
        - Permission and email tests pass.
      milestone: Support can refund a line
      work_item_ids: [WI-5, WI-6]
    - phase_id: P4
      name: Assurance
      objective: Detect any disagreement.
      entry_criteria:
        - P3 has met its exit criteria.
      exit_criteria:
        - A sandbox day reconciles.
      milestone: Ready to release
      work_item_ids: [WI-7]
  lakes:
    - lake_id: L-money
      title: Exact amounts
      outcome: Each line has a refundable value, and they sum to the whole.
      done_criteria: AC-1 and AC-2 pass.
      out_of_scope:
        - Other currencies
    - lake_id: L-provider
      title: Money moves once
      outcome: Retries and repeated webhooks change nothing.
      done_criteria: AC-3, AC-4 and AC-8 pass.
      out_of_scope:
        - A second provider
    - lake_id: L-support
      title: Refunds by support
      outcome: Support refunds a line, and the customer is told.
      done_criteria: AC-5 to AC-7 pass.
      out_of_scope:
        - Self-service refunds
  critical_path_lake_ids: [L-money, L-provider, L-support]
  work_items:
    - work_item_id: WI-1
      phase_id: P1
      lake_id: L-money
      title: Add refund records
      description: Store lines, amount, state, author and reason. Refuse a total above the payment.
      depends_on: []
      files: [shop/refunds/models.py, migrations/0039_refunds.sql]
      parallel_safe: true
      done_criteria:
        type: test
        spec: pytest tests/refunds/test_models.py
      acceptance_check_ids: [AC-1, AC-6]
    - work_item_id: WI-2
      phase_id: P1
      lake_id: L-money
      title: Allocate tax and discount
      description: Share them over the lines by largest remainder, in whole cents.
      depends_on: []
      files: [shop/refunds/allocate.py]
      parallel_safe: true
      done_criteria:
        type: test
        spec: pytest tests/refunds/test_allocate.py
      acceptance_check_ids: [AC-2]
    - work_item_id: WI-3
      phase_id: P2
      lake_id: L-provider
      title: Send refunds once
      description: Commit the refund as pending, then call the provider with its id as the idempotency key.
      depends_on: [WI-1]
      files: [shop/payments/gateway.py, shop/refunds/send.py]
      parallel_safe: false
      done_criteria:
        type: test
        spec: pytest tests/refunds/test_send.py
      acceptance_check_ids: [AC-3]
    - work_item_id: WI-4
      phase_id: P2
      lake_id: L-provider
      title: Settle from webhooks
      description: Move the refund to settled or failed, and write the journal entry.
      depends_on: [WI-3]
      files: [shop/payments/webhooks.py]
      parallel_safe: false
      done_criteria:
        type: test
        spec: pytest tests/refunds/test_webhooks.py
      acceptance_check_ids: [AC-4]
    - work_item_id: WI-5
      phase_id: P3
      lake_id: L-support
      title: Build the refund form
      description: Choose lines, preview the amount and require a reason.
      depends_on: [WI-2, WI-3]
      files: [shop/admin/refunds.py, templates/admin/refund.html]
      parallel_safe: false
      done_criteria:
        type: test
        spec: pytest tests/admin/test_refunds.py
      acceptance_check_ids: [AC-5, AC-6]
    - work_item_id: WI-6
      phase_id: P3
      lake_id: L-support
      title: Email the customer
      description: Send the lines and amount when a refund settles.
      depends_on: [WI-4]
      files: [shop/refunds/notify.py]
      parallel_safe: false
      done_criteria:
        type: test
        spec: pytest tests/refunds/test_notify.py
      acceptance_check_ids: [AC-7]
    - work_item_id: WI-7
      phase_id: P4
      lake_id: L-provider
      title: Reconcile daily
      description: Compare journal, emails sent and the provider's list. Flag refunds pending for over an hour.
      depends_on: [WI-5, WI-6]
      files: [shop/reports/reconcile.py]
      parallel_safe: false
      done_criteria:
        type: command
        spec: shop report reconcile --sandbox
      acceptance_check_ids: [AC-8]
  sprint_contract:
    in_scope:
      - Refund amounts and records
      - Provider calls and webhooks
      - Admin form and customer email
    out_of_scope:
      - Exchanges
      - Chargebacks
      - Refunds of delivery charges
    definition_of_done: Every check passes against the provider's sandbox, and the journal reconciles.
    assumptions:
      - The provider honours an idempotency key for 24 hours.
    external_dependencies:
      - The payment provider's sandbox
  wbs_dictionary:
    - work_item_id: WI-1
      deliverable: Refund table
      owner_role: executor
      inputs: []
      outputs: [shop/refunds/models.py, migrations/0039_refunds.sql]
    - work_item_id: WI-2
      deliverable: Allocation function
      owner_role: executor
      inputs: []
      outputs: [shop/refunds/allocate.py]
    - work_item_id: WI-3
      deliverable: Provider call
      owner_role: executor
      inputs:
        - Refund table
      outputs: [shop/payments/gateway.py, shop/refunds/send.py]
    - work_item_id: WI-4
      deliverable: Webhook handler
      owner_role: executor
      inputs:
        - Provider call
      outputs: [shop/payments/webhooks.py]
    - work_item_id: WI-5
      deliverable: Admin form
      owner_role: executor
      inputs:
        - Allocation function
        - Provider call
      outputs: [shop/admin/refunds.py, templates/admin/refund.html]
    - work_item_id: WI-6
      deliverable: Refund email
      owner_role: executor
      inputs:
        - Webhook handler
      outputs: [shop/refunds/notify.py]
    - work_item_id: WI-7
      deliverable: Reconciliation report
      owner_role: executor
      inputs:
        - Admin form
        - Refund email
      outputs: [shop/reports/reconcile.py]
  risk_register:
    - risk_id: R-1
      description: A retry refunds the customer twice.
      likelihood: med
      impact: high
      mitigation: The key is committed before the first call.
      linked_work_item_ids: [WI-3, WI-4]
    - risk_id: R-2
      description: Rounding loses or invents a cent.
      likelihood: high
      impact: low
      mitigation: Allocate once per order, and property-test the sum.
      linked_work_item_ids: [WI-2]
    - risk_id: R-3
      description: A stolen staff account issues refunds.
      likelihood: low
      impact: high
      mitigation: Refunds need their own permission and go only to the original payment.
      linked_work_item_ids: [WI-5]
    - risk_id: R-4
      description: A webhook never arrives.
      likelihood: med
      impact: med
      mitigation: WI-7 flags old pending refunds.
      linked_work_item_ids: [WI-4, WI-7]
  schedule_metadata:
    critical_path_work_item_ids: [WI-1, WI-3, WI-4, WI-6, WI-7]
    parallel_groups:
      - [WI-1, WI-2]
    schedule_baseline_note: The provider work sets the pace. Allocation is independent until the form needs it.
  dag_validation:
    status: pass
    topological_order: [WI-7, WI-6, WI-5, WI-4, WI-3, WI-2, WI-1]
    cycles: []
    conflicts: []
