import pytest

from tests.support.runs import item, judged, packet, ready_run, rules

DIAMOND = [item("A"), item("B", ["A"]), item("C", ["A"]), item("D", ["B", "C"])]


def judge(plan):
    return judged(ready_run(plan_packet=plan))


def changed(change):
    plan = packet()
    change(plan, plan["execution_plan"])
    return plan


def test_a_sound_plan_passes_with_nothing_to_say():
    record = judge(packet(critical_path="ABC"))
    assert record["dag"] == {
        "status": "pass",
        "critical_path": list("ABC"),
        "order": list("ABC"),
        "cycles": [],
    }
    assert (record["verdict"], record["reasons"], record["findings"]) == ("ready", [], [])


@pytest.mark.parametrize(
    ("items", "cycle"),
    [
        ([item("A", ["B"]), item("B", ["A"]), item("C", ["B"])], ["A", "B"]),
        ([item("A", ["A"]), item("B")], ["A"]),
    ],
)
def test_a_cycle_fails_is_shown_and_contradicts_the_stored_pass(items, cycle):
    record = judge(packet(items))
    assert (record["verdict"], record["dag"]["cycles"]) == ("blocked", [cycle])
    assert rules(record["reasons"]) == ["cycle"]
    assert record["reasons"][0]["file"] == "plan-packet.yaml" and record["reasons"][0]["line"]
    assert rules(record["findings"]) == ["stored-verdict-differs"]


@pytest.mark.parametrize(("declared", "findings"), [("ABD", []), ("ACD", ["critical-path-tie"])])
def test_either_of_two_equally_long_critical_paths_passes(declared, findings):
    record = judge(packet(DIAMOND, critical_path=declared))
    assert (record["dag"]["status"], record["dag"]["critical_path"]) == ("pass", list(declared))
    assert rules(record["findings"]) == findings


def test_a_critical_path_is_not_checked_under_three_items():
    assert (
        judge(packet([item("A"), item("B", ["A"])], critical_path="B"))["dag"]["status"] == "pass"
    )


@pytest.mark.parametrize(
    ("plan", "rule"),
    [
        (packet(DIAMOND, critical_path="ABC"), "critical-path"),
        (packet(DIAMOND, critical_path="AB"), "critical-path"),
        (packet(DIAMOND, critical_path="DBA"), "critical-path"),
        (packet([item("A"), item("A"), item("B")]), "repeated-id"),
        (packet([item("A"), item("B", ["Z"])]), "unknown-reference"),
        (packet([item("A"), item("B", depends_on={"on": "A"})]), "unknown-reference"),
        (packet([item("A"), item("B", acceptance_check_ids=["AC-9"])]), "unknown-reference"),
        (packet([item("A"), item("B", phase_id="P9"), item("C")]), "unknown-reference"),
        (packet([item("A", files=[]), item("B")]), "item-without-files"),
        (packet([item("A", files=["x"]), item("B", files=["x"]), item("C")]), "shared-file"),
        (packet([item(n, acceptance_check_ids=["AC-1", "AC-2"]) for n in "AB"]), "uncovered-check"),
        (changed(lambda _, plan: plan["phases"][0].update(exit_criteria=[])), "incomplete-phase"),
        (changed(lambda _, plan: plan["work_items"].append(item(None, files=["y"]))), "missing-id"),
        (packet(risk="med"), "plan-too-small"),
        (packet(risk="who knows"), "plan-too-small"),
    ],
)
def test_each_fatal_rule(plan, rule):
    record = judge(plan)
    assert (record["dag"]["status"], set(rules(record["reasons"]))) == ("fail", {rule})


def test_a_cycle_under_another_key_is_a_cycle():
    plan = packet([item("A", ["B"]), item("B", ["A"]), item("C")])
    for entry in plan["execution_plan"]["work_items"]:
        entry["dependencies"] = entry.pop("depends_on")
    assert judge(plan)["dag"]["cycles"] == [["A", "B"]]


def test_a_chain_orders_items_that_share_a_file():
    items = [
        item("A", files=["x"]),
        item("B", ["A"], files=[], non_code=True),
        item("C", ["B"], files=["x"]),
        item("D"),
    ]
    assert judge(packet(items))["dag"]["status"] == "pass"


@pytest.mark.parametrize(
    ("plan", "rule"),
    [
        (packet([item("A", lake_id="L9"), item("B")]), "unknown-lake"),
        (packet(critical_path_lake_ids=["L9"]), "unknown-lake"),
        (packet([item("A", ["B"]), item("B")]), "needs-later-phase"),
        (packet([item("A", files=["x"]), item("B", files=["x"])]), "shared-file-across-phases"),
        (changed(lambda _, plan: plan["phases"][0]["work_item_ids"].pop()), "phase-mismatch"),
        (
            changed(lambda _, plan: plan["schedule_metadata"].update(parallel_groups=[["A", "C"]])),
            "not-parallel",
        ),
        (
            changed(lambda _, plan: plan["schedule_metadata"].update(parallel_groups=[["Z"]])),
            "unknown-work-item",
        ),
    ],
)
def test_what_the_harness_leaves_unchecked_only_warns(plan, rule):
    record = judge(plan)
    assert record["verdict"] == "ready"
    assert [(f["rule"], f["severity"]) for f in record["findings"]] == [(rule, "warning")]


def test_a_stored_order_with_dependents_first_is_no_finding():
    plan = changed(lambda _, plan: plan["dag_validation"].update(topological_order=list("CBA")))
    assert judge(plan)["findings"] == []


def test_an_older_packet_is_shown_and_its_dag_is_unknown():
    older = {"contract_version": "1.0.0", "scope": "Tidy up.", "acceptance_checks": ["It builds"]}
    record = judged({**ready_run(plan_packet=None), "plan-packet.json": older})
    assert (record["dag"]["status"], record["verdict"], record["task"]) == (
        "unknown",
        "unknown",
        "Tidy up.",
    )


def test_a_long_chain_needs_no_recursion():
    ids = [f"W{n}" for n in range(2000)]
    items = [item(name, ids[n - 1 : n] if n else []) for n, name in enumerate(ids)]
    assert judge(packet(items[-2::-1] + items[-1:], critical_path=ids))["dag"] == {
        "status": "pass",
        "critical_path": ids,
        "order": ids,
        "cycles": [],
    }
