schema_version: 1.0.0
status: ok
task_ref: artifacts/task-clarification.yaml
summary: Stock is checked when an item enters the cart and reduced after payment, with nothing in between.
coverage:
  architecture:
    status: ok
    tools_used: [graphify]
    summary: "`stock` is used by `catalog` and `checkout`."
  structure:
    status: ok
    tools_used: [sg]
    summary: Two places read `on_hand`, and one writes it.
  semantic:
    status: skipped
    tools_used: []
    summary: Not needed for three call sites.
findings:
  - Every oversold order last month was paid within four minutes of another.
key_paths: [shop/stock/levels.py, shop/checkout/views.py]
open_questions: []
