schema_version: 1.0.0
waived:
  - reason: planning-context:partial
    rationale: Only `shop/legacy_admin` was missed. None of the three planned files imports it or is imported
      by it.
  - reason: plan_status:partial
    rationale: The survey is the only unfinished step, and the export writes nothing to the database.
