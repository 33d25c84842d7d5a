schema_version: 1.0.0
contract_version: 1.1.0
plan_id: plan-gift-cards
task_id: task-gift-cards
scope: Sell digital gift cards, send the code by email, and let a shopper spend a card over several orders. Balances
  come from an append-only ledger. One currency, and one card per order.
assumptions:
  - The shop sells in euros only.
  - Tax is charged when a card is spent, not when it is sold.
risk_level: med
acceptance_checks:
  - id: AC-1
    description: A card's balance always equals the sum of its ledger entries.
  - id: AC-2
    description: Paying for a card sends exactly one email with a code, and only the code's hash is stored.
  - id: AC-3
    description: A €50 card on an €80 order leaves €30 to pay by other means.
  - id: AC-4
    description: Twenty simultaneous checkouts with one card never spend more than its balance.
  - id: AC-5
    description: The sixth wrong code in a minute from one client gets HTTP 429.
  - id: AC-6
    description: The liability report matches the ledger to the cent.
rollback_plan:
  revert_commit_ready: true
  rollback_artifacts:
    revert_command: git revert --no-edit main..feature/gift-cards
    revert_branch: revert/gift-cards
    patch_bundle: rollback/gift-cards.patch
executor_strategy: per_lake
execution_plan:
  schema_version: 1.0.0
  phases:
    - phase_id: P1
      name: Foundations
      objective: Store value safely before anything can spend it.
      entry_criteria:
        - The plan is approved.
      exit_criteria:
        - Ledger and code tests pass.
      milestone: A card can be issued from a shell
      work_item_ids: [WI-1, WI-2, WI-3]
    - phase_id: P2
      name: Buying and spending
      objective: Connect cards to orders in both directions.
      entry_criteria:
        - P1 has met its exit criteria.
      exit_criteria:
        - Purchase and redemption tests pass under concurrency.
      milestone: An order is paid with a card
      work_item_ids: [WI-4, WI-5, WI-6]
    - phase_id: P3
      name: Release
      objective: Show balances to shoppers and to finance.
      entry_criteria:
        - P2 has met its exit criteria.
      exit_criteria:
        - The staging rehearsal reconciles.
      milestone: Cards are ready for sale
      work_item_ids: [WI-7, WI-8, WI-9]
  lakes:
    - lake_id: L-ledger
      title: Trustworthy balances
      outcome: Every cent on a card can be traced to an order.
      done_criteria: AC-1, AC-4 and AC-6 pass.
      out_of_scope:
        - Moving store credit onto the ledger
    - lake_id: L-sell
      title: Cards on sale
      outcome: A buyer pays and receives a working code.
      done_criteria: AC-2 passes.
      out_of_scope:
        - Scheduled delivery
    - lake_id: L-spend
      title: Cards at checkout
      outcome: A shopper pays with a card and can see what is left.
      done_criteria: AC-3 and AC-5 pass, and the rehearsal reconciles.
      out_of_scope:
        - Several cards on one order
  critical_path_lake_ids: [L-ledger, L-spend]
  work_items:
    - work_item_id: WI-1
      phase_id: P1
      lake_id: L-ledger
      title: Add the ledger
      description: Create `gift_card` and `gift_card_entry`. Entries are signed cents and are never updated.
      depends_on: []
      files: [shop/giftcards/ledger.py, migrations/0041_gift_cards.sql]
      parallel_safe: true
      done_criteria:
        type: test
        spec: pytest tests/giftcards/test_ledger.py
      acceptance_check_ids: [AC-1]
    - work_item_id: WI-2
      phase_id: P1
      lake_id: L-sell
      title: Generate and hash codes
      description: Make 16-character codes without look-alike letters. Keep a keyed hash and the last four characters.
      depends_on: []
      files: [shop/giftcards/codes.py]
      parallel_safe: true
      done_criteria:
        type: test
        spec: pytest tests/giftcards/test_codes.py
      acceptance_check_ids: [AC-2]
    - work_item_id: WI-3
      phase_id: P1
      lake_id: L-ledger
      title: Debit under a row lock
      description: Add `debit(card, cents, order)`, which locks the card and takes no more than its balance.
      depends_on: [WI-1]
      files: [shop/giftcards/ledger.py]
      parallel_safe: false
      done_criteria:
        type: test
        spec: pytest tests/giftcards/test_races.py
      acceptance_check_ids: [AC-1, AC-4]
    - work_item_id: WI-4
      phase_id: P2
      lake_id: L-sell
      title: Issue a card on payment
      description: On `order.paid`, credit a new card and queue its email. Key on the order line, so that a repeated
        event does nothing.
      depends_on: [WI-1, WI-2]
      files: [shop/giftcards/issue.py, templates/email/gift_card.html]
      parallel_safe: false
      done_criteria:
        type: test
        spec: pytest tests/giftcards/test_issue.py
      acceptance_check_ids: [AC-2]
    - work_item_id: WI-5
      phase_id: P2
      lake_id: L-spend
      title: Split payment at checkout
      description: Debit the card through WI-3 and charge the rest. Credit the card back if that charge fails.
      depends_on: [WI-2, WI-3]
      files: [shop/checkout/tender.py]
      parallel_safe: false
      done_criteria:
        type: test
        spec: pytest tests/checkout/test_tender.py
      acceptance_check_ids: [AC-3, AC-4]
    - work_item_id: WI-6
      phase_id: P2
      lake_id: L-spend
      title: Add the code field
      description: Take a code on the payment step and show what is left to pay. Limit wrong guesses.
      depends_on: [WI-5]
      files: [shop/checkout/views.py, templates/checkout/payment.html]
      parallel_safe: false
      done_criteria:
        type: test
        spec: pytest tests/checkout/test_gift_form.py
      acceptance_check_ids: [AC-3, AC-5]
    - work_item_id: WI-7
      phase_id: P3
      lake_id: L-spend
      title: Show a card's balance
      description: Add `/gift-cards/balance`, sharing the guess limit with checkout.
      depends_on: [WI-4]
      files: [shop/giftcards/views.py]
      parallel_safe: true
      done_criteria:
        type: test
        spec: pytest tests/giftcards/test_balance_page.py
      acceptance_check_ids: [AC-1, AC-5]
    - work_item_id: WI-8
      phase_id: P3
      lake_id: L-ledger
      title: Report outstanding value
      description: List value sold, spent and outstanding by month.
      depends_on: [WI-3, WI-4]
      files: [shop/reports/liability.py]
      parallel_safe: true
      done_criteria:
        type: command
        spec: shop report liability --verify
      acceptance_check_ids: [AC-6]
    - work_item_id: WI-9
      phase_id: P3
      lake_id: L-spend
      title: Rehearse on staging
      description: Buy a card, spend it over two orders, and compare the balance page with the report.
      depends_on: [WI-6, WI-7, WI-8]
      files: []
      parallel_safe: false
      done_criteria:
        type: manual
        spec: Balance page, report and ledger show the same amount.
      acceptance_check_ids: [AC-3, AC-6]
      non_code: true
  sprint_contract:
    in_scope:
      - Ledger, codes and card sales
      - Redemption at checkout
      - Balance page and liability report
    out_of_scope:
      - Physical cards
      - Expiry dates
      - Refunds onto a card
    definition_of_done: A card can be bought, spent in two orders and reconciled on staging, with every check
      passing.
    assumptions:
      - The shop sells in euros only.
    external_dependencies:
      - Finance confirms the layout of the liability report.
  wbs_dictionary:
    - work_item_id: WI-1
      deliverable: Ledger tables and balance query
      owner_role: executor
      inputs: []
      outputs: [shop/giftcards/ledger.py, migrations/0041_gift_cards.sql]
    - work_item_id: WI-2
      deliverable: Code generator
      owner_role: executor
      inputs: []
      outputs: [shop/giftcards/codes.py]
    - work_item_id: WI-3
      deliverable: Atomic debit
      owner_role: executor
      inputs:
        - Ledger tables and balance query
      outputs: [shop/giftcards/ledger.py]
    - work_item_id: WI-4
      deliverable: Card sales
      owner_role: executor
      inputs:
        - Ledger tables and balance query
        - Code generator
      outputs: [shop/giftcards/issue.py, templates/email/gift_card.html]
    - work_item_id: WI-5
      deliverable: Split tender
      owner_role: executor
      inputs:
        - Code generator
        - Atomic debit
      outputs: [shop/checkout/tender.py]
    - work_item_id: WI-6
      deliverable: Checkout form
      owner_role: executor
      inputs:
        - Split tender
      outputs: [shop/checkout/views.py, templates/checkout/payment.html]
    - work_item_id: WI-7
      deliverable: Balance page
      owner_role: executor
      inputs:
        - Card sales
      outputs: [shop/giftcards/views.py]
    - work_item_id: WI-8
      deliverable: Liability report
      owner_role: executor
      inputs:
        - Atomic debit
        - Card sales
      outputs: [shop/reports/liability.py]
    - work_item_id: WI-9
      deliverable: Rehearsal notes
      owner_role: human
      inputs:
        - Checkout form
        - Balance page
        - Liability report
      outputs:
        - Rehearsal notes
  risk_register:
    - risk_id: R-1
      description: Two checkouts spend the same balance.
      likelihood: med
      impact: high
      mitigation: WI-3 locks the card's row, and AC-4 races it.
      linked_work_item_ids: [WI-3, WI-5]
    - risk_id: R-2
      description: Codes are guessed through the balance page.
      likelihood: low
      impact: high
      mitigation: Codes are long and random, and both forms share one limit.
      linked_work_item_ids: [WI-2, WI-6, WI-7]
    - risk_id: R-3
      description: The email is lost, and the buyer has no code.
      likelihood: med
      impact: low
      mitigation: Support can void the card and issue another.
      linked_work_item_ids: [WI-4]
  schedule_metadata:
    critical_path_work_item_ids: [WI-1, WI-3, WI-5, WI-6, WI-9]
    parallel_groups:
      - [WI-1, WI-2]
      - [WI-7, WI-8]
    schedule_baseline_note: The ledger and checkout set the pace. Selling (WI-2, WI-4) can proceed beside them.
  dag_validation:
    status: pass
    topological_order: [WI-9, WI-8, WI-7, WI-6, WI-5, WI-4, WI-3, WI-2, WI-1]
    cycles: []
    conflicts: []
