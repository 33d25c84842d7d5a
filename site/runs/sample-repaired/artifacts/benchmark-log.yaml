harness_verify: pass
sentrux_check: pass
sentrux_gate: pass
ls_lint: pass
ls_lint_violations: 0
adversary_repro: pass
steer_attempt: 2
