schema_version: 1.0.0
status: ok
task_ref: artifacts/task-clarification.yaml
summary: Checkout assumes one payment per order. Coupons are the nearest feature, but they lower the price and
  its tax, which a gift card must not.
coverage:
  architecture:
    status: ok
    tools_used: [graphify]
    summary: "`checkout` imports `payments` and `orders`; nothing holds stored value."
  structure:
    status: ok
    tools_used: [sg]
    summary: "`order.total` is passed to the gateway in one place."
  semantic:
    status: ok
    tools_used: [ccc]
    summary: Coupons and loyalty points are the only similar code.
findings:
  - "`tender.py` is the only caller of `gateway.charge`."
  - "`order.paid` can be delivered twice."
key_paths:
  - shop/checkout/tender.py
  - shop/coupons/apply.py
  - shop/loyalty/points.py
open_questions: []
