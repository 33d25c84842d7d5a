schema_version: 1.0.0
plan_status: ready
notes: The standard profile was chosen before the stack research came in, and was kept. The manifest proposal
  needs a decision along with the plan.
