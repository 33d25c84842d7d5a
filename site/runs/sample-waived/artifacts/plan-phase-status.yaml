schema_version: 1.0.0
plan_status: partial
notes: The architecture survey timed out twice in `shop/legacy_admin`.
