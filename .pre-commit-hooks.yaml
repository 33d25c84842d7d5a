- id: harnessbook-check
  name: harnessbook check
  description: Checks ADRs, links, schemas and agents for faults.
  entry: harnessbook check
  language: python
  pass_filenames: false
  # Deleting any file can break a link.
  always_run: true
- id: harnessbook-models
  name: harnessbook models --check
  description: Fails if the generated Pydantic models are stale.
  entry: harnessbook models --check
  language: python
  pass_filenames: false
  always_run: true
