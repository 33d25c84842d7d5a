schema_version: 1.0.0
status: ok
task_ref: artifacts/task-clarification.yaml
summary: Checkout shows a fixed "3 to 5 days". The carrier's file is already downloaded for printing labels.
coverage:
  architecture:
    status: ok
    tools_used: [graphify]
    summary: "`delivery` depends only on `orders`."
  structure:
    status: ok
    tools_used: [sg]
    summary: The fixed text appears in two templates.
  semantic:
    status: ok
    tools_used: [ccc]
    summary: No date arithmetic to reuse.
findings:
  - Orders record when they were delivered, so estimates can be back-tested.
key_paths: [shop/delivery/labels.py, shop/catalog/views.py]
open_questions: []
