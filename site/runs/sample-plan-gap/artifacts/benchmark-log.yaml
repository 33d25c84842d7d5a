harness_verify: fail
sentrux_check: fail
sentrux_gate: degraded
ls_lint: pass
ls_lint_violations: 0
steer_attempt: 0
notes: Quick review, without the adversary.
