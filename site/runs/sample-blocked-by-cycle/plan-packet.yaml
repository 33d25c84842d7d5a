schema_version: 1.0.0
contract_version: 1.1.0
plan_id: plan-stock-holds
task_id: task-stock-holds
scope: Hold each item for ten minutes from the start of checkout. Payment turns a hold into a sale, and expired
  holds return to stock.
assumptions:
  - Most checkouts finish within ten minutes.
  - One database holds all stock.
risk_level: med
acceptance_checks:
  - id: AC-1
    description: Of two shoppers checking out the last unit, exactly one reaches payment.
  - id: AC-2
    description: An unpaid hold is released within eleven minutes.
  - id: AC-3
    description: Payment reduces stock once, even if its webhook repeats.
  - id: AC-4
    description: Product pages show stock less live holds.
  - id: AC-5
    description: A sale of 50 units to 500 shoppers sells exactly 50.
rollback_plan:
  revert_commit_ready: true
  rollback_artifacts:
    revert_command: git revert --no-edit main..feature/stock-holds
    revert_branch: revert/stock-holds
    patch_bundle: rollback/stock-holds.patch
executor_strategy: single_pass
execution_plan:
  schema_version: 1.0.0
  phases:
    - phase_id: P1
      name: Storage
      objective: Record holds.
      entry_criteria:
        - The plan is approved.
      exit_criteria:
        - The migration applies and reverses.
      milestone: Holds can be stored
      work_item_ids: [WI-1]
    - phase_id: P2
      name: Life cycle
      objective: Create, convert and expire holds.
      entry_criteria:
        - P1 has met its exit criteria.
      exit_criteria:
        - Each transition has a passing test.
      milestone: Checkout holds stock
      work_item_ids: [WI-2, WI-3, WI-4]
    - phase_id: P3
      name: Proof
      objective: Show and test true availability.
      entry_criteria:
        - P2 has met its exit criteria.
      exit_criteria:
        - The flash sale test passes.
      milestone: Ready to release
      work_item_ids: [WI-5]
  work_items:
    - work_item_id: WI-1
      phase_id: P1
      title: Add the holds table
      description: Store item, quantity, cart and `expires_at`.
      depends_on: []
      files: [migrations/0040_stock_holds.sql]
      parallel_safe: false
      done_criteria:
        type: command
        spec: shop migrate --check
      acceptance_check_ids: [AC-1]
    - work_item_id: WI-2
      phase_id: P2
      title: Hold stock at checkout
      description: Lock the item and insert a hold if enough is free.
      depends_on: [WI-1, WI-4]
      files: [shop/stock/holds.py]
      parallel_safe: false
      done_criteria:
        type: test
        spec: pytest tests/stock/test_holds.py
      acceptance_check_ids: [AC-1]
    - work_item_id: WI-3
      phase_id: P2
      title: Convert holds on payment
      description: Mark the hold sold and reduce stock in one transaction.
      depends_on: [WI-2]
      files: [shop/stock/convert.py]
      parallel_safe: false
      done_criteria:
        type: test
        spec: pytest tests/stock/test_convert.py
      acceptance_check_ids: [AC-3]
    - work_item_id: WI-4
      phase_id: P2
      title: Release expired holds
      description: Sweep every minute, skipping holds that WI-3 is converting.
      depends_on: [WI-3]
      files: [shop/stock/sweep.py]
      parallel_safe: false
      done_criteria:
        type: test
        spec: pytest tests/stock/test_sweep.py
      acceptance_check_ids: [AC-2]
    - work_item_id: WI-5
      phase_id: P3
      title: Show and test availability
      description: Subtract live holds on product pages, then simulate a flash sale.
      depends_on: [WI-4]
      files: [shop/catalog/availability.py, tests/load/flash_sale.py]
      parallel_safe: false
      done_criteria:
        type: command
        spec: python tests/load/flash_sale.py
      acceptance_check_ids: [AC-4, AC-5]
  sprint_contract:
    in_scope:
      - Holds and their expiry
      - Availability on product pages
    out_of_scope:
      - Back orders
      - Stock in several warehouses
    definition_of_done: A simulated flash sale oversells nothing and leaves no hold behind.
    assumptions:
      - Most checkouts finish within ten minutes.
    external_dependencies: []
  wbs_dictionary:
    - work_item_id: WI-1
      deliverable: Holds table
      owner_role: executor
      inputs: []
      outputs: [migrations/0040_stock_holds.sql]
    - work_item_id: WI-2
      deliverable: Hold function
      owner_role: executor
      inputs:
        - Holds table
      outputs: [shop/stock/holds.py]
    - work_item_id: WI-3
      deliverable: Payment hook
      owner_role: executor
      inputs:
        - Hold function
      outputs: [shop/stock/convert.py]
    - work_item_id: WI-4
      deliverable: Sweeper job
      owner_role: executor
      inputs:
        - Payment hook
      outputs: [shop/stock/sweep.py]
    - work_item_id: WI-5
      deliverable: Flash sale results
      owner_role: executor
      inputs:
        - Sweeper job
      outputs: [shop/catalog/availability.py, tests/load/flash_sale.py]
  risk_register:
    - risk_id: R-1
      description: Payment arrives just after the hold expires.
      likelihood: med
      impact: high
      mitigation: WI-3 takes a new hold, or voids the payment if none is free.
      linked_work_item_ids: [WI-3, WI-4]
    - risk_id: R-2
      description: Abandoned checkouts make an item look sold out.
      likelihood: high
      impact: med
      mitigation: Allow one hold per cart and item.
      linked_work_item_ids: [WI-2]
    - risk_id: R-3
      description: The sweeper stops unnoticed.
      likelihood: low
      impact: med
      mitigation: Availability ignores holds past `expires_at`.
      linked_work_item_ids: [WI-4, WI-5]
  schedule_metadata:
    critical_path_work_item_ids: [WI-1, WI-2, WI-3, WI-4, WI-5]
    parallel_groups: []
    schedule_baseline_note: "One chain: each item builds on the one before."
  dag_validation:
    status: pass
    topological_order: [WI-5, WI-4, WI-3, WI-2, WI-1]
    cycles: []
    conflicts: []
