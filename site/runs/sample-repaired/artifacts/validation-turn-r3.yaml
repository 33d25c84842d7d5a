schema_version: 1.0.0
round_index: 3
debate_round_focus: schedule
checks:
  - id: schedule-path
    status: pass
    evidence: The declared path is the longest.
  - id: schedule-parallel
    status: pass
    evidence: WI-1 and WI-2 share no file.
overall_ready: true
