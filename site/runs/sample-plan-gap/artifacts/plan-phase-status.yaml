schema_version: 1.0.0
plan_status: ready
