schema_version: 1.0.0
plan_status: ready
notes: The review's patch has been applied to the packet.
