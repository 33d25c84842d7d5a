schema_version: 1.0.0
round_index: 1
debate_round_focus: spec
checks:
  - id: spec-traceable
    status: pass
    evidence: AC-1 to AC-6 are each cited by a work item.
  - id: wbs-sized
    status: pass
    evidence: No item changes more than two files.
  - id: schedule-path
    status: pass
    evidence: WI-1, WI-3, WI-5, WI-6 and WI-9 form the longest chain.
  - id: quality-manual
    status: warn
    evidence: WI-9 depends on a person.
overall_ready: true
