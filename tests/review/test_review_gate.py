import json

import pytest

from tests.support.runs import document, judged, packet, ready_run, review_round, rules

FOUR = ("spec", "wbs", "schedule", "quality")
CONSENSUS = ".pi/harness/debates/plan-run-1.consensus.json"
LOG = ".pi/harness/debates/plan-run-1.jsonl"
REPLANNED = {"artifacts/revisions/2026-01-05/plan-packet.yaml": "scope: earlier"}


def rounds(*focuses, ready=True):
    return {
        f"artifacts/review-round-r{n}.yaml": review_round(focus, ready)
        for n, focus in enumerate(focuses, 1)
    }


def named(name, focus="all", ready=True):
    return {f"artifacts/review-round-{name}.yaml": review_round(focus, ready)}


def state(profile, **fields):
    return {"debate-messenger/state.json": {"debate_profile": profile, **fields}}


def log(*events):
    return {
        LOG: "".join(
            json.dumps({"kind": kind, "payload": payload}) + "\n" for kind, payload in events
        )
    }


def judge(files, risk="low", beside=None):
    return judged({"plan-packet.yaml": packet(risk=risk), **files}, beside)


@pytest.mark.parametrize(
    ("files", "risk", "status", "profile", "missing"),
    [
        (rounds(*FOUR), "med", "pass", "standard", []),
        (rounds(*FOUR), "high", "pass", "full", []),
        (rounds("spec", "quality"), "low", "pass", "light", []),
        (rounds("spec", "quality"), "med", "fail", "standard", ["wbs", "schedule"]),
        (rounds("spec", "quality") | state("light"), "med", "pass", "light", []),
        (named("consolidated"), "med", "pass", "fast", []),
        (named("parallel-probes"), "med", "pass", "standard", []),
        (
            named("parallel-probes", "spec"),
            "med",
            "fail",
            "standard",
            ["wbs", "schedule", "quality"],
        ),
        (rounds("all") | state("fast"), "med", "pass", "fast", []),
        (rounds("all") | state("Full"), "med", "fail", "full", []),
        (
            rounds("all") | state("standard", review_gate_mode="threaded"),
            "med",
            "fail",
            "standard",
            [],
        ),
        (rounds("all", ready=False) | named("consolidated"), "med", "fail", "fast", []),
        (rounds("all", ready="true"), "med", "fail", "standard", []),
        ({}, "med", "unknown", "standard", list(FOUR)),
    ],
)
def test_profiles_and_modes(files, risk, status, profile, missing):
    review = judge(files, risk)["review"]
    assert (review["status"], review["profile"], review["missing"]) == (status, profile, missing)


def test_the_best_record_of_the_profile_wins():
    eligibility = {"artifacts/plan-debate-eligibility.yaml": {"profile": "fast"}}
    opened = log(("open", {"debate_profile": "light"}))
    reviews = [
        judge(rounds("all") | files, beside=beside)["review"]
        for files, beside in (
            (state("full") | eligibility, opened),
            (eligibility, opened),
            ({}, opened),
            ({}, {}),
        )
    ]
    assert [(r["profile"], r["profile_source"]) for r in reviews] == [
        ("full", "messenger"),
        ("fast", "eligibility"),
        ("light", "log"),
        ("standard", "guessed"),
    ]


def test_round_10_is_after_round_2_and_a_draft_is_no_round():
    files = named("r2", ready=False) | named("r10") | named("draft-r11", ready=False)
    review = judge(files)["review"]
    assert (review["status"], [entry["number"] for entry in review["rounds"]]) == ("pass", [2, 10])


@pytest.mark.parametrize(
    "beside",
    [{CONSENSUS: {"policy_decision": "block"}}, log(("consensus", {"policy_decision": "block"}))],
)
@pytest.mark.parametrize("files", [{}, rounds("all"), rounds("all") | REPLANNED])
def test_a_recorded_block_always_fails(files, beside):
    record = judge(files, beside=beside)
    assert (record["verdict"], rules(record["reasons"])) == ("blocked", ["consensus-block"])


@pytest.mark.parametrize(
    ("files", "beside", "rule"),
    [
        (
            rounds("all"),
            {CONSENSUS: {"policy_decision": "pass", "headless_bypass": True}},
            "forced-round",
        ),
        (named("parallel-probes") | REPLANNED, {}, "stale-round"),
        (rounds("all") | {"artifacts/review-round-r2.yaml": "a: b: c"}, {}, "unreadable-round"),
        (rounds("all"), {CONSENSUS: '{"policy_decision": "bl'}, "unreadable-round"),
    ],
)
def test_forced_stale_or_unreadable_evidence_is_not_a_pass(files, beside, rule):
    record = judge(files, beside=beside)
    assert (record["review"]["status"], record["verdict"], rules(record["reasons"])) == (
        "unknown",
        "unknown",
        [rule],
    )


def test_a_consensus_from_before_a_replan_is_stale_until_the_new_log_has_one():
    files, beside = rounds("all") | REPLANNED, {CONSENSUS: {"policy_decision": "pass"}}
    path = "../../debates/plan-run-1.consensus.json"
    record = judge(files, beside=beside)
    assert document(record, path)["stale"] and record["revisions"] == 1
    assert "Consensus for the current plan" in record["evidence_missing"]
    assert not document(judge(files, beside=beside | log(("consensus", {}))), path)["stale"]


def test_a_parallel_round_counts_again_once_the_new_debate_has_run():
    record = judge(named("parallel-probes") | REPLANNED, beside=log(("round", {})))
    assert record["review"]["status"] == "pass"


def test_a_stored_consensus_that_its_scores_contradict_is_reported():
    consensus = {
        "policy_decision": "pass",
        "severity_scores": {"security": 0.7, "architecture": 0.79},
    }
    (finding,) = judge(rounds("all"), beside={CONSENSUS: consensus})["findings"]
    assert finding["message"].endswith("its own scores block: security 0.7 (blocks at 0.7).")


def test_lanes_that_the_full_gate_wants_are_listed_as_missing():
    files = rounds("spec", "quality") | {"artifacts/validation-turn-r1.yaml": {"checks": []}}
    missing = judge(files)["evidence_missing"]
    assert {
        "Validation turn for round 2",
        "Adversary brief for rounds 1 and 2",
        "Sprint audit for round 2",
    } <= set(missing)


@pytest.mark.parametrize("name", ["run-context.yaml", "debate-messenger/state.json"])
def test_a_renamed_run_keeps_the_debate_that_blocks_it(name):
    block = {".pi/harness/debates/plan-old.consensus.json": {"policy_decision": "block"}}
    assert judged(ready_run() | {name: {"run_id": "old"}}, block)["verdict"] == "blocked"
    assert judged(ready_run() | {name: {"run_id": "other"}}, block)["verdict"] == "ready"


def test_a_recorded_id_does_not_steer_the_path_of_the_debate():
    files = {".pi/harness/debates/plan-a/x": "", ".pi/harness/own.consensus.json": {"a": "b"}}
    record = judged(ready_run(run_context={"run_id": "a/../../own"}), files)
    assert "consensus" not in [document["kind"] for document in record["documents"]]
