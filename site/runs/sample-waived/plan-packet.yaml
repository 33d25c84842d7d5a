schema_version: 1.0.0
contract_version: 1.1.0
plan_id: plan-order-export
task_id: task-order-export
scope: Add a CSV download to the admin order list, with the filters and columns that are on screen.
assumptions:
  - Anyone who may see the list may export it.
risk_level: low
acceptance_checks:
  - id: AC-1
    description: The file has the same rows as the filtered list, across all its pages.
  - id: AC-2
    description: A cell starting with `=`, `+`, `-` or `@` opens as text, unless it is an amount.
  - id: AC-3
    description: Exporting 100,000 orders uses under 100 MB.
rollback_plan:
  revert_commit_ready: true
  rollback_artifacts:
    revert_command: git revert --no-edit main..feature/order-export
    revert_branch: revert/order-export
    patch_bundle: rollback/order-export.patch
executor_strategy: single_pass
execution_plan:
  schema_version: 1.0.0
  phases:
    - phase_id: P1
      name: Writer
      objective: Turn a query into CSV.
      entry_criteria:
        - The plan is approved.
      exit_criteria:
        - Writer tests pass.
      milestone: Orders export from a shell
      work_item_ids: [WI-1]
    - phase_id: P2
      name: Admin page
      objective: Offer the download.
      entry_criteria:
        - P1 has met its exit criteria.
      exit_criteria:
        - The view test passes.
      milestone: Finance can export
      work_item_ids: [WI-2, WI-3]
  work_items:
    - work_item_id: WI-1
      phase_id: P1
      title: Stream orders as CSV
      description: Write rows from a server-side cursor, escaping formulas.
      depends_on: []
      files: [shop/admin/export.py]
      parallel_safe: false
      done_criteria:
        type: test
        spec: pytest tests/admin/test_export.py
      acceptance_check_ids: [AC-2, AC-3]
    - work_item_id: WI-2
      phase_id: P2
      title: Add the download route
      description: Serve `/admin/orders.csv` with the list's filters and permission.
      depends_on: [WI-1]
      files: [shop/admin/orders.py]
      parallel_safe: false
      done_criteria:
        type: test
        spec: pytest tests/admin/test_orders_csv.py
      acceptance_check_ids: [AC-1]
    - work_item_id: WI-3
      phase_id: P2
      title: Add the button
      description: Link to the route with the present query string.
      depends_on: [WI-2]
      files: [templates/admin/orders.html]
      parallel_safe: false
      done_criteria:
        type: manual
        spec: Filter by month, download, and compare the row count.
      acceptance_check_ids: [AC-1]
  sprint_contract:
    in_scope:
      - CSV writer
      - Download button
    out_of_scope:
      - Excel files
      - Scheduled exports
    definition_of_done: Finance can download a month of orders and open it in a spreadsheet.
    assumptions:
      - Anyone who may see the list may export it.
    external_dependencies: []
  wbs_dictionary:
    - work_item_id: WI-1
      deliverable: CSV writer
      owner_role: executor
      inputs: []
      outputs: [shop/admin/export.py]
    - work_item_id: WI-2
      deliverable: Download route
      owner_role: executor
      inputs:
        - CSV writer
      outputs: [shop/admin/orders.py]
    - work_item_id: WI-3
      deliverable: Export button
      owner_role: executor
      inputs:
        - Download route
      outputs: [templates/admin/orders.html]
  risk_register: []
  schedule_metadata:
    critical_path_work_item_ids: [WI-1, WI-2, WI-3]
    parallel_groups: []
    schedule_baseline_note: Three small items in a row.
  dag_validation:
    status: pass
    topological_order: [WI-3, WI-2, WI-1]
    cycles: []
    conflicts: []
