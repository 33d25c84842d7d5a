schema_version: 1.0.0
edge_cases:
  - A card covers the whole order, leaving a charge of zero.
  - A shopper pays for a gift card with a gift card.
failure_modes:
  - The process dies after the debit and before the charge, stranding the value.
acceptance_gaps: []
mitigations:
  - Skip the gateway when nothing is left to pay.
  - Have WI-8 list debits whose order was never paid.
recommendation: proceed
