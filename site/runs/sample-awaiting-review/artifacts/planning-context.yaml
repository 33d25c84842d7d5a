schema_version: 1.0.0
status: ok
task_ref: artifacts/task-clarification.yaml
summary: Search is PostgreSQL full text over titles and brands. About one search in nine finds nothing.
coverage:
  architecture:
    status: ok
    tools_used: [graphify]
    summary: "`search` reads `catalog`, and nothing depends on it."
  structure:
    status: ok
    tools_used: [sg]
    summary: All queries pass through `find_products`.
  semantic:
    status: ok
    tools_used: [ccc]
    summary: The admin's customer lookup does fuzzy matching in Python.
findings:
  - Empty searches are logged with a visit id.
key_paths: [shop/search/query.py, shop/admin/customers.py]
open_questions: []
