schema_version: 1.0.0
primary:
  claim: Cut-off time and transit table are enough to predict delivery.
  mechanism: Dispatch is regular, so nearly all variation comes from distance.
  prediction: At least 90% of past orders arrive by the computed date.
  experiment: Back-test against 30 days of orders.
  tension_resolution: Each region gets only the padding that it needs.
dialectical_fork:
  fork: Whose figures do we trust?
  path_a: The carrier's table.
  path_b: Our own history, which could later fill the same table.
alternatives:
  - claim: Learn dates from past deliveries.
    key_bet: Each postcode has enough orders.
recommended_next_steps:
  - Run the back-test before building the pages.
