schema_version: 1.0.0
change_class: add_boundary
summary: Give `shop/giftcards` a boundary, so that checkout depends on it and never the reverse.
evidence:
  - source: graphify
    ref: shop/coupons -> shop/checkout
    summary: Coupons began without a rule and now import checkout in three places.
  - source: plan
    ref: WI-5
    summary: Checkout will call the ledger, so an import in the other direction would form a cycle.
manifest_patch:
  boundaries:
    - from: shop/payments/**
      to: shop/checkout/**
      reason: Existing rule, repeated because a list is replaced whole.
    - from: shop/giftcards/**
      to: shop/checkout/**
      reason: Stored value must not depend on how it is spent.
adr_required: true
adr_draft: |
  # Keep gift cards independent of checkout

  ## Context

  Checkout will debit gift cards. Coupons grew the same way and can no longer be tested without a cart.

  ## Decision

  `shop/giftcards` does not import `shop/checkout`. It learns of purchases from the `order.paid` event.

  ## Consequences

  - The ledger can be tested alone.
  - A card is issued shortly after payment, not during it.
human_required: true
open_questions:
  - Should coupons get the same rule once their imports are removed?
