schema_version: 1.0.0
problem_framing: What drives retries.
constraints:
  - Survives a restart
options:
  - name: Existing job queue
    category: queue
    fit_summary: Jobs commit with the refund.
    tradeoffs:
      pros:
        - Already monitored.
      cons:
        - Delivers at least once.
    risks: []
    evidence_refs: []
    recommendation_rank: 1
  - name: Workflow engine
    category: service
    fit_summary: Models long processes.
    tradeoffs:
      pros:
        - Keeps a history.
      cons:
        - Another system to run.
    risks: []
    evidence_refs: []
    recommendation_rank: 2
recommended_primary: Existing job queue
rationale: One call and one webhook do not justify a workflow service.
