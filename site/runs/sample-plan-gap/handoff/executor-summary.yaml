schema_version: 1.0.0
execution_status: scope_drift
files_changed:
  - shop/delivery/calendar.py
  - shop/delivery/estimate.py
  - shop/delivery/transit.py
  - shop/stock/suppliers.py
validation_summary: "WI-1 and WI-2 are done. The back-test in WI-3 reaches 71%: a quarter of orders ship directly\
  \ from suppliers, whose lead times are stored nowhere. I began adding them in `shop/stock/suppliers.py`, then\
  \ stopped, because the contract excludes stock. WI-4 was not started."
rollback_refs:
  revert_branch: revert/delivery-estimates
handoff_ready:
  evaluator: true
  adversary: false
