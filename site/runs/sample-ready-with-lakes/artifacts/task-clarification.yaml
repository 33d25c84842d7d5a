schema_version: 1.0.0
status: ready
source_task: We want gift cards before the holidays.
clarified_task: Sell digital gift cards, send the code by email, and let a shopper spend a card over several orders.
  Balances come from an append-only ledger. One currency, and one card per order.
success_definition: A card can be bought, spent in two orders and reconciled on staging, with every check passing.
in_scope:
  - Ledger, codes and card sales
  - Redemption at checkout
  - Balance page and liability report
out_of_scope:
  - Physical cards
  - Expiry dates
  - Refunds onto a card
acceptance_checks_draft:
  - A card's balance always equals the sum of its ledger entries.
  - Paying for a card sends exactly one email with a code, and only the code's hash is stored.
assumptions:
  - The shop sells in euros only.
  - Tax is charged when a card is spent, not when it is sold.
risk_level: med
unresolved_questions: []
clarification_rounds: 1
task_input_hash: 01ad5e86b0c1b688
