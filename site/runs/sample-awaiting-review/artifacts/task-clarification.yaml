schema_version: 1.0.0
status: ready
source_task: Searching for 'sweter' finds nothing. Fix that.
clarified_task: When a product search finds nothing, retry with the closest catalogue words and tell the shopper
  what was searched for.
success_definition: The misspelling set meets its target, and searches that work today are unchanged.
in_scope:
  - Word list and correction
  - Results page notice
out_of_scope: [Synonyms, Autocomplete, Ranking]
acceptance_checks_draft:
  - At least 80% of 200 logged misspellings find the intended product in the first five results.
  - Searches that have results today return the same ones.
assumptions:
  - Most empty searches are one or two letters from a catalogue word.
  - We may enable `pg_trgm` in production.
risk_level: med
unresolved_questions: []
clarification_rounds: 1
task_input_hash: 8ffad261ab35af03
