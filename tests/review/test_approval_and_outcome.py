import pytest

from tests.support.runs import document, judged, ready_run, review_round, rules

CLEAR = {"status": "ready", "clarified_task": "Add a wish list.", "unresolved_questions": []}
COVERED = {
    "architecture": {"status": "ok"},
    "structure": {"status": "partial"},
    "semantic": {"status": "skipped"},
}
APPROVED = {"plan_ready": True}
PASS, FAIL = {"status": "pass"}, {"status": "fail", "failed_checks": ["AC-2"]}


def waiving(reason):
    return {"waived": [{"reason": reason, "rationale": "The lead agreed."}]}


@pytest.mark.parametrize(
    ("files", "reason"),
    [
        ({"task_clarification": CLEAR | {"status": "draft"}}, "missing:task-clarification"),
        ({"task_clarification": CLEAR | {"clarified_task": "Fix"}}, "missing:task-clarification"),
        (
            {"task_clarification": CLEAR | {"unresolved_questions": ["Why?"]}},
            "missing:task-clarification",
        ),
        ({"plan_phase_status": {"plan_status": "Partial."}}, "plan_status:partial"),
        (
            {"plan_phase_status": {"plan_status": "needs_clarification"}},
            "plan_status:needs_clarification",
        ),
        (
            {"planning_context": {"status": "failed", "coverage": COVERED}},
            "planning-context:failed",
        ),
    ],
)
def test_a_recorded_status_blocks_unless_its_own_waiver_lifts_it(files, reason):
    assert judged(ready_run(**files))["verdict"] == "blocked"
    assert (
        judged(ready_run(**files, plan_phase_waiver=waiving("plan_status:other")))["verdict"]
        == "blocked"
    )
    record = judged(ready_run(**files, plan_phase_waiver=waiving(reason)))
    assert (record["verdict"], record["waivers"][0]["used"]) == ("ready", True)


def test_failed_coverage_cannot_be_waived():
    context = {"status": "partial", "coverage": COVERED | {"structure": {"status": "skipped"}}}
    record = judged(
        ready_run(planning_context=context, plan_phase_waiver=waiving("planning-context:partial"))
    )
    assert rules(record["reasons"]) == ["context-coverage"]


def test_a_status_that_the_harness_does_not_know_is_shown_beside_the_verdict():
    record = judged(ready_run(plan_phase_status={"plan_status": "on fire"}))
    assert any("it says `on_fire`" in text for text in record["evidence_missing"])


@pytest.mark.parametrize(
    ("files", "verdict"),
    [
        ({"plan_phase_status": "plan_status: partial\nnotes: Open: which store"}, "unknown"),
        ({"task_clarification": "a: b: c"}, "unknown"),
        ({"plan_phase_status": {"plan_status": "blocked"}}, "unknown"),
        ({"plan_phase_status": {"plan_status": "Needs Clarification"}}, "blocked"),
        ({"planning_context": {"status": "complete"}}, "ready"),
    ],
)
def test_a_status_that_may_block_is_no_pass(files, verdict):
    assert judged(ready_run(**files))["verdict"] == verdict


def test_an_approval_of_another_plan_is_reported():
    findings = judged(ready_run(run_context=APPROVED | {"plan_id": "plan-6"}))["findings"]
    assert any("recorded for the plan `plan-6`" in finding["message"] for finding in findings)


def test_absent_prerequisites_are_missing_evidence_and_do_not_block():
    record = judged(ready_run(plan_phase_waiver=waiving("missing:planning-reconnaissance")))
    assert record["verdict"] == "ready"
    assert record["evidence_missing"][:3] == ["Task clarification", "Decomposition", "Hypothesis"]


def test_a_known_file_in_the_wrong_folder_is_read_and_strays_harm_nothing():
    strays = {"notes.txt": "hello", "artifacts/stack.yaml.tmp": "a: b: c", "../loose.json": "{"}
    record = judged(
        ready_run()
        | strays
        | {"Plan-Phase-Status.yml": {"schema_version": "1.0.0", "plan_status": "partial"}}
    )
    assert (rules(record["reasons"]), record["findings"]) == (["plan-status"], [])
    assert document(record, "notes.txt")["state"] == "listed"


@pytest.mark.parametrize(
    ("files", "approved"),
    [
        ({"run-context.yaml": APPROVED}, True),
        ({"run-context.yaml": {"plan_ready": "no"}}, False),
        ({"plan-review.md": "# Review\r\n\r\n- **Status:** committed\r\n"}, True),
        ({"plan-review.md": "# Review\n\nThis plan is approved and committed.\n"}, False),
        ({"plan-review.md": "**Status:** approved\n"}, False),
        ({"plan-review.md": "Not yet. Then:\n```\n**Status:** committed\n```\n"}, False),
        ({"plan-review.md": "**Status:** draft\n\n## Summary\n\n**Status:** committed\n"}, False),
    ],
)
def test_only_plan_ready_or_the_committed_marker_is_approval(files, approved):
    record = judged(ready_run() | files)
    assert record["approval"]["approved"] is approved
    assert record["next_command"] == ("/harness-run" if approved else "/harness-plan")


def test_an_unattended_approval_is_labelled():
    beside = {".pi/harness/debates/plan-run-1.consensus.json": {"headless_bypass": True}}
    assert judged(ready_run(run_context=APPROVED), beside)["approval"]["unattended"]
    assert judged(ready_run(run_context=APPROVED, plan_approval_audit={"source": "auto"}))[
        "approval"
    ]["unattended"]
    assert not judged(ready_run(run_context=APPROVED, plan_approval_audit={"headless": False}))[
        "approval"
    ]["unattended"]


def stored(remediation, **fields):
    return {"remediation_class": remediation, **fields}


@pytest.mark.parametrize(
    ("files", "status", "remediation", "command"),
    [
        ({"executor_summary": {"execution_status": "completed"}}, "unreviewed", None, "review"),
        ({"eval_verdict": PASS}, "pass", "pass", "policy-status"),
        (
            {"eval_verdict": PASS, "adversary_report": {"block_merge": True}},
            "fail",
            "implementation_gap",
            "steer",
        ),
        (
            {"eval_verdict": PASS, "adversary_report": "a: b: c"},
            "inconclusive",
            "inconclusive",
            "review",
        ),
        ({"eval_verdict": FAIL | {"recommended_action": "replan"}}, "fail", "plan_gap", "plan"),
        ({"eval_verdict": FAIL | {"failed_checks": ["scope_drift"]}}, "fail", "plan_gap", "plan"),
        (
            {"eval_verdict": FAIL | {"recommended_action": "rollback"}},
            "fail",
            "rollback",
            "incident",
        ),
        ({"eval_verdict": FAIL}, "inconclusive", "inconclusive", "review"),
        (
            {"eval_verdict": FAIL, "review_outcome": stored("implementation_gap")},
            "fail",
            "implementation_gap",
            "steer",
        ),
        (
            {"eval_verdict": FAIL, "review_outcome": stored("pass")},
            "inconclusive",
            "inconclusive",
            "review",
        ),
        (
            {"eval_verdict": {"status": "stale"}, "review_outcome": stored("pass")},
            "stale",
            None,
            "review",
        ),
        (
            {"review_outcome": stored("implementation_gap"), "steer_state": {"attempt": 3}},
            "fail",
            "implementation_gap",
            "plan",
        ),
        (
            {
                "review_outcome": stored("implementation_gap"),
                "steer_state": {"attempt": 3, "burst_used": True},
            },
            "fail",
            "implementation_gap",
            "steer",
        ),
    ],
)
def test_outcome_routing(files, status, remediation, command):
    record = judged(ready_run(run_context=APPROVED, **files))
    assert (record["outcome"]["status"], record["outcome"]["remediation_class"]) == (
        status,
        remediation,
    )
    assert (record["verdict"], record["next_command"]) == ("ready", f"/harness-{command}")


@pytest.mark.parametrize(
    ("files", "status"),
    [
        ({"eval_verdict": {"status": "failed"}}, "inconclusive"),
        ({"eval_verdict": "a: b: c"}, "inconclusive"),
        ({"eval_verdict": PASS, "adversary_report": "a: b: c"}, "inconclusive"),
        ({"eval_verdict": PASS, "adversary_report": {"block_merge": "true"}}, "fail"),
        ({"eval_verdict": PASS, "steer_state": {"attempt": 2, "active": True}}, "stale"),
        ({"eval_verdict": {"status": "conditional_pass"}}, "pass"),
    ],
)
def test_a_stored_pass_needs_its_evidence(files, status):
    record = judged(ready_run(review_outcome=stored("pass", steer_attempt=1), **files))
    assert record["outcome"]["status"] == status


def test_execution_that_left_no_results_is_not_called_unexecuted():
    record = judged(ready_run(run_context=APPROVED | {"last_completed_step": "review"}))
    assert (record["outcome"]["status"], record["next_command"]) == (
        "inconclusive",
        "/harness-review",
    )


def test_an_executor_that_stopped_is_an_objection():
    (objection,) = judged(ready_run(executor_summary={"execution_status": "scope_drift"}))[
        "objections"
    ]
    assert "`scope_drift`" in objection["text"]


def test_a_stored_pass_that_the_adversary_blocks_is_reported():
    record = judged(
        ready_run(
            eval_verdict=PASS, adversary_report={"block_merge": True}, review_outcome=stored("pass")
        )
    )
    assert record["outcome"]["remediation_class"] == "implementation_gap"
    assert "stored-verdict-differs" in rules(record["findings"])


def test_a_lite_review_leaves_the_old_adversary_report_stale():
    record = judged(
        ready_run(
            eval_verdict=PASS,
            adversary_report={"block_merge": True, "findings": ["Old news"]},
            review_outcome=stored("pass", review_tier="lite"),
            run_context=APPROVED | {"steer_attempt": 1},
            steer_state={"attempt": 2},
        )
    )
    assert (
        record["outcome"]["status"],
        record["outcome"]["steer_attempts"],
        record["objections"],
    ) == ("pass", 2, [])


def test_review_results_from_before_a_replan_are_stale():
    files = ready_run(
        eval_verdict=PASS, review_outcome=stored("pass"), run_context={"phase": "plan"}
    )
    record = judged(files | {"artifacts/revisions/1/plan-packet.yaml": "a: 1"})
    assert (record["outcome"]["status"], record["next_command"]) == ("stale", "/harness-plan")


@pytest.mark.parametrize(
    ("testability", "relevant", "flag", "differs"),
    [
        (69, True, False, True),
        (70, True, False, False),
        (90, False, False, True),
        (90, True, True, True),
        (69, True, True, False),
    ],
)
def test_revision_recommended_is_recomputed(testability, relevant, flag, differs):
    evaluation = {
        "dimensions": {"testability": {"score": testability}},
        "relevance": {"passes": relevant},
        "revision_recommended": flag,
    }
    for files in (
        {"hypothesis_validation_r1": evaluation},
        {"research_brief": {"eval": evaluation}},
    ):
        assert (
            "stored-verdict-differs" in rules(judged(ready_run(**files))["findings"])
        ) is differs


def test_only_a_later_round_on_the_same_focus_settles_a_dispute():
    record = judged(
        ready_run(
            review_round_r1=review_round("spec", disputes=["Settled"]),
            review_round_r2=review_round("quality", disputes=["Still open"]),
            review_round_r3=review_round("spec"),
            stack={"open_questions": ["Which queue?"]},
        )
    )
    assert [(o["kind"], o["text"]) for o in record["objections"]] == [
        ("Dispute", "Still open"),
        ("Open question", "Which queue?"),
    ]
