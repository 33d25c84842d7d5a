schema_version: 1.0.0
status: partial
task_ref: artifacts/task-clarification.yaml
summary: The order list builds its query in one function, which the export can reuse. The survey did not reach
  `shop/legacy_admin`.
coverage:
  architecture:
    status: partial
    tools_used: [graphify]
    summary: The code graph timed out in `shop/legacy_admin`.
  structure:
    status: ok
    tools_used: [sg]
    summary: "`filtered_orders` has one caller."
  semantic:
    status: skipped
    tools_used: []
    summary: The index was being rebuilt.
findings:
  - The product export already streams CSV.
key_paths: [shop/admin/orders.py, shop/admin/products.py]
open_questions: []
