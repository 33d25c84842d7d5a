schema_version: 1.0.0
status: ready
source_task: Tell shoppers when it will arrive before they get to checkout.
clarified_task: Show an expected delivery date on product pages and in the cart, from the carrier's transit table
  and the warehouse's cut-off time.
success_definition: Estimates appear on both pages and match last month's deliveries.
in_scope:
  - Transit table and calendar
  - Product and cart pages
out_of_scope:
  - Changes to stock or fulfilment
  - Deliveries abroad
acceptance_checks_draft:
  - Importing the carrier's table gives every domestic postcode a transit time.
  - Orders after 14:00, at weekends or on holidays count from the next working day.
assumptions:
  - Every order ships from the main warehouse.
  - Transit times change at most weekly.
risk_level: med
unresolved_questions: []
clarification_rounds: 1
task_input_hash: 26e7c3cf8e59ce66
