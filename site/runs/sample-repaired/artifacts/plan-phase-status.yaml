schema_version: 1.0.0
plan_status: ready
notes: "Round 1 answered the open research question: a webhook can arrive first."
