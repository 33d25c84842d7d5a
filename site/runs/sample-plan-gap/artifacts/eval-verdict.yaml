schema_version: 1.0.0
contract_version: 1.0.0
run_id: sample-plan-gap
status: fail
failed_checks:
  - "AC-3: 71% arrived by the estimate, against a target of 90%."
  - "AC-4: the cart shows no date."
  - "AC-5: not measurable without WI-4."
  - "scope_drift: `shop/stock/suppliers.py` is outside the sprint contract."
regression_flags:
  - A new import cycle joins `shop/delivery` and `shop/stock`.
confidence: 0.9
recommended_action: replan
