schema_version: 1.0.0
contract_version: 1.1.0
plan_id: plan-delivery-estimates
task_id: task-delivery-estimates
scope: Show an expected delivery date on product pages and in the cart, from the carrier's transit table and the
  warehouse's cut-off time.
assumptions:
  - Every order ships from the main warehouse.
  - Transit times change at most weekly.
risk_level: med
acceptance_checks:
  - id: AC-1
    description: Importing the carrier's table gives every domestic postcode a transit time.
  - id: AC-2
    description: Orders after 14:00, at weekends or on holidays count from the next working day.
  - id: AC-3
    description: Nine in ten of last month's orders arrived by the date that we would have shown.
  - id: AC-4
    description: The cart shows the date of its slowest item.
  - id: AC-5
    description: Product pages slow by under 10 ms at p95.
rollback_plan:
  revert_commit_ready: true
  rollback_artifacts:
    revert_command: git revert --no-edit main..feature/delivery-estimates
    revert_branch: revert/delivery-estimates
    patch_bundle: rollback/delivery-estimates.patch
executor_strategy: single_pass
execution_plan:
  schema_version: 1.0.0
  phases:
    - phase_id: P1
      name: Data
      objective: Know transit times and working days.
      entry_criteria:
        - The plan is approved.
      exit_criteria:
        - Import and calendar tests pass.
      milestone: Reference data is loaded
      work_item_ids: [WI-1, WI-2]
    - phase_id: P2
      name: Estimate
      objective: Compute a date.
      entry_criteria:
        - P1 has met its exit criteria.
      exit_criteria:
        - The back-test meets AC-3.
      milestone: Dates can be trusted
      work_item_ids: [WI-3]
    - phase_id: P3
      name: Display
      objective: Show the date.
      entry_criteria:
        - P2 has met its exit criteria.
      exit_criteria:
        - Page tests pass.
      milestone: Shoppers see a date
      work_item_ids: [WI-4]
  work_items:
    - work_item_id: WI-1
      phase_id: P1
      title: Import transit times
      description: Load the carrier's weekly table by postcode prefix.
      depends_on: []
      files: [shop/delivery/transit.py]
      parallel_safe: true
      done_criteria:
        type: test
        spec: pytest tests/delivery/test_transit.py
      acceptance_check_ids: [AC-1]
    - work_item_id: WI-2
      phase_id: P1
      title: Add the working calendar
      description: Find the next dispatch day from the cut-off and the holidays.
      depends_on: []
      files: [shop/delivery/calendar.py]
      parallel_safe: true
      done_criteria:
        type: test
        spec: pytest tests/delivery/test_calendar.py
      acceptance_check_ids: [AC-2]
    - work_item_id: WI-3
      phase_id: P2
      title: Compute the estimate
      description: Add transit days to the dispatch day, and back-test the result.
      depends_on: [WI-1]
      files: [shop/delivery/estimate.py]
      parallel_safe: false
      done_criteria:
        type: command
        spec: shop delivery backtest --days 30
      acceptance_check_ids: [AC-3]
    - work_item_id: WI-4
      phase_id: P3
      title: Show the date
      description: Add one fragment to the product and cart pages, naming the cut-off from WI-2.
      depends_on: [WI-2, WI-3]
      files: [templates/delivery/estimate.html, shop/catalog/views.py]
      parallel_safe: false
      done_criteria:
        type: test
        spec: pytest tests/delivery/test_pages.py
      acceptance_check_ids: [AC-4, AC-5]
  sprint_contract:
    in_scope:
      - Transit table and calendar
      - Product and cart pages
    out_of_scope:
      - Changes to stock or fulfilment
      - Deliveries abroad
    definition_of_done: Estimates appear on both pages and match last month's deliveries.
    assumptions:
      - Every order ships from the main warehouse.
    external_dependencies:
      - The carrier's weekly transit file
  wbs_dictionary:
    - work_item_id: WI-1
      deliverable: Transit table
      owner_role: executor
      inputs: []
      outputs: [shop/delivery/transit.py]
    - work_item_id: WI-2
      deliverable: Dispatch calendar
      owner_role: executor
      inputs: []
      outputs: [shop/delivery/calendar.py]
    - work_item_id: WI-3
      deliverable: Estimator
      owner_role: executor
      inputs:
        - Transit table
      outputs: [shop/delivery/estimate.py]
    - work_item_id: WI-4
      deliverable: Date on both pages
      owner_role: executor
      inputs:
        - Dispatch calendar
        - Estimator
      outputs: [templates/delivery/estimate.html, shop/catalog/views.py]
  risk_register:
    - risk_id: R-1
      description: Shoppers take the estimate for a promise.
      likelihood: med
      impact: med
      mitigation: Say *expected*, and round up.
      linked_work_item_ids: [WI-4]
    - risk_id: R-2
      description: The carrier's table goes stale.
      likelihood: low
      impact: med
      mitigation: Hide the date when the table is over two weeks old.
      linked_work_item_ids: [WI-1]
    - risk_id: R-3
      description: A date by postcode defeats the page cache.
      likelihood: med
      impact: low
      mitigation: Load it as a separate fragment.
      linked_work_item_ids: [WI-4]
  schedule_metadata:
    critical_path_work_item_ids: [WI-1, WI-3, WI-4]
    parallel_groups:
      - [WI-1, WI-2]
    schedule_baseline_note: The calendar can be built beside the import.
  dag_validation:
    status: pass
    topological_order: [WI-4, WI-3, WI-2, WI-1]
    cycles: []
    conflicts: []
