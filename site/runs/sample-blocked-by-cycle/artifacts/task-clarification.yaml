schema_version: 1.0.0
status: ready
source_task: Stop selling the last item to two people.
clarified_task: Hold each item for ten minutes from the start of checkout. Payment turns a hold into a sale, and
  expired holds return to stock.
success_definition: A simulated flash sale oversells nothing and leaves no hold behind.
in_scope:
  - Holds and their expiry
  - Availability on product pages
out_of_scope:
  - Back orders
  - Stock in several warehouses
acceptance_checks_draft:
  - Of two shoppers checking out the last unit, exactly one reaches payment.
  - An unpaid hold is released within eleven minutes.
assumptions:
  - Most checkouts finish within ten minutes.
  - One database holds all stock.
risk_level: med
unresolved_questions: []
clarification_rounds: 1
task_input_hash: a6672a85db8bd805
