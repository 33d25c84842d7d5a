schema_version: 1.0.0
status: ready
source_task: Finance keeps copying the orders table by hand. Give them a download.
clarified_task: Add a CSV download to the admin order list, with the filters and columns that are on screen.
success_definition: Finance can download a month of orders and open it in a spreadsheet.
in_scope:
  - CSV writer
  - Download button
out_of_scope:
  - Excel files
  - Scheduled exports
acceptance_checks_draft:
  - The file has the same rows as the filtered list, across all its pages.
  - A cell starting with `=`, `+`, `-` or `@` opens as text, unless it is an amount.
assumptions:
  - Anyone who may see the list may export it.
risk_level: low
unresolved_questions: []
clarification_rounds: 1
task_input_hash: 60c761a066545e89
