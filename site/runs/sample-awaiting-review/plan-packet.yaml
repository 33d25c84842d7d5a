schema_version: 1.0.0
contract_version: 1.1.0
plan_id: plan-typo-search
task_id: task-typo-search
scope: When a product search finds nothing, retry with the closest catalogue words and tell the shopper what was
  searched for.
assumptions:
  - Most empty searches are one or two letters from a catalogue word.
  - We may enable `pg_trgm` in production.
risk_level: med
acceptance_checks:
  - id: AC-1
    description: At least 80% of 200 logged misspellings find the intended product in the first five results.
  - id: AC-2
    description: Searches that have results today return the same ones.
  - id: AC-3
    description: A corrected search answers within 150 ms at p95.
  - id: AC-4
    description: The page names the correction and links to the original search.
  - id: AC-5
    description: A new product's words can be matched within an hour.
rollback_plan:
  revert_commit_ready: true
  rollback_artifacts:
    revert_command: git revert --no-edit main..feature/typo-search
    revert_branch: revert/typo-search
    patch_bundle: rollback/typo-search.patch
executor_strategy: single_pass
execution_plan:
  schema_version: 1.0.0
  phases:
    - phase_id: P1
      name: Groundwork
      objective: Gather words and examples.
      entry_criteria:
        - The plan is approved.
      exit_criteria:
        - The list builds, and the baseline is recorded.
      milestone: Search can be measured
      work_item_ids: [WI-1, WI-2]
    - phase_id: P2
      name: Correction
      objective: Retry empty searches.
      entry_criteria:
        - P1 has met its exit criteria.
      exit_criteria:
        - AC-1 to AC-3 pass.
      milestone: Typos find products
      work_item_ids: [WI-3, WI-4]
    - phase_id: P3
      name: Display
      objective: Explain the correction.
      entry_criteria:
        - P2 has met its exit criteria.
      exit_criteria:
        - The page test passes.
      milestone: Ready to release
      work_item_ids: [WI-5]
  work_items:
    - work_item_id: WI-1
      phase_id: P1
      title: Collect misspellings
      description: Pair 200 empty searches with the product opened next in the same visit.
      depends_on: []
      files: [tests/search/misspellings.csv]
      parallel_safe: true
      done_criteria:
        type: artifact
        spec: tests/search/misspellings.csv has 200 rows
      acceptance_check_ids: [AC-1]
    - work_item_id: WI-2
      phase_id: P1
      title: Build the word list
      description: Index title and brand words by trigram, and refresh them hourly.
      depends_on: []
      files: [migrations/0042_search_words.sql, shop/search/words.py]
      parallel_safe: true
      done_criteria:
        type: test
        spec: pytest tests/search/test_words.py
      acceptance_check_ids: [AC-5]
    - work_item_id: WI-3
      phase_id: P2
      title: Correct empty searches
      description: Replace each unknown word with its nearest match, and search once more.
      depends_on: [WI-2]
      files: [shop/search/query.py]
      parallel_safe: false
      done_criteria:
        type: test
        spec: pytest tests/search/test_correct.py
      acceptance_check_ids: [AC-2, AC-3]
    - work_item_id: WI-4
      phase_id: P2
      title: Tune the threshold
      description: Choose the similarity cut-off on half of the set from WI-1, and report on the other half.
      depends_on: [WI-1, WI-3]
      files: [shop/search/query.py]
      parallel_safe: false
      done_criteria:
        type: command
        spec: shop search evaluate
      acceptance_check_ids: [AC-1]
    - work_item_id: WI-5
      phase_id: P3
      title: Show the correction
      description: Add a notice above the results.
      depends_on: [WI-4]
      files: [templates/search/results.html]
      parallel_safe: false
      done_criteria:
        type: test
        spec: pytest tests/search/test_page.py
      acceptance_check_ids: [AC-4]
  sprint_contract:
    in_scope:
      - Word list and correction
      - Results page notice
    out_of_scope: [Synonyms, Autocomplete, Ranking]
    definition_of_done: The misspelling set meets its target, and searches that work today are unchanged.
    assumptions:
      - Most empty searches are one or two letters from a catalogue word.
    external_dependencies: []
  wbs_dictionary:
    - work_item_id: WI-1
      deliverable: Test set
      owner_role: executor
      inputs: []
      outputs: [tests/search/misspellings.csv]
    - work_item_id: WI-2
      deliverable: Word list
      owner_role: executor
      inputs: []
      outputs: [migrations/0042_search_words.sql, shop/search/words.py]
    - work_item_id: WI-3
      deliverable: Fallback search
      owner_role: executor
      inputs:
        - Word list
      outputs: [shop/search/query.py]
    - work_item_id: WI-4
      deliverable: Threshold and its score
      owner_role: executor
      inputs:
        - Test set
        - Fallback search
      outputs: [shop/search/query.py]
    - work_item_id: WI-5
      deliverable: Results notice
      owner_role: executor
      inputs:
        - Threshold and its score
      outputs: [templates/search/results.html]
  risk_register:
    - risk_id: R-1
      description: A product code is corrected to a different product.
      likelihood: med
      impact: med
      mitigation: Leave words with digits alone.
      linked_work_item_ids: [WI-3]
    - risk_id: R-2
      description: Unpublished names leak through corrections.
      likelihood: low
      impact: high
      mitigation: Build the list from published products only.
      linked_work_item_ids: [WI-2]
    - risk_id: R-3
      description: Short words match the wrong thing.
      likelihood: high
      impact: low
      mitigation: Correct only words of four letters or more.
      linked_work_item_ids: [WI-3, WI-4]
  schedule_metadata:
    critical_path_work_item_ids: [WI-2, WI-3, WI-4, WI-5]
    parallel_groups:
      - [WI-1, WI-2]
    schedule_baseline_note: The test set is needed only for tuning, so it can be gathered beside the word list.
  dag_validation:
    status: pass
    topological_order: [WI-5, WI-4, WI-3, WI-2, WI-1]
    cycles: []
    conflicts: []
