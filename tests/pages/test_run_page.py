import copy
import itertools
import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from harnessbook.core.documents import parse_document
from harnessbook.pages.diagrams.graph import Group, draw_graph
from harnessbook.pages.diagrams.shapes import Box
from tests.support.corpus import REPO
from tests.support.runs import RUNS, in_project, item, packet, ready_run
from tests.support.sites import build


def page_of(tmp_path, files):
    site = build(tmp_path, in_project(files))
    assert site.link_faults() == []
    return site["runs/run-1.html"]


def test_the_first_screen(own_site):
    page = own_site["runs/sample-blocked-by-cycle.html"]
    (verdict,) = page.all(with_class="hb-verdict")
    assert verdict.text.startswith("Blocked") and "WI-2 → WI-4 → WI-3 → WI-2" in verdict.text
    assert "The stored DAG verdict, pass, differs" in verdict.text
    assert verdict.links["WI-4"] == "#WI-4" and verdict.links["/harness-plan"].startswith(
        "../practice-map.html#"
    )
    stages = page.all(with_class="hb-stages")[0].all("li")
    assert [stage.text for stage in stages][6:8] == [
        "Plan review: left evidence",
        "Approval: no evidence",
    ]
    assert len({stage.all("a")[0].attrs["href"] for stage in stages}) == len(stages)


def test_traceability_shows_failures_directives_and_unplanned_files(tmp_path):
    page = page_of(
        tmp_path,
        ready_run(
            plan_packet=packet([item("A", files=["src/**/*.py"]), item("B", files=["./docs/"])]),
            run_context={"project_root": "/srv/shop"},
            executor_summary={
                "files_changed": ["/srv/shop/src/a.py", {"path": "docs/b.md"}, "deploy.sh"]
            },
            eval_verdict={"status": "fail", "failed_checks": ["AC-2: the list is empty", "AC-11"]},
            repair_brief={"fix_directives": ["Make AC-2 hold."]},
        ),
    )
    assert [cell.text for cell in page.by_id("AC-2").all("td")[3:]] == ["failed", "Make AC-2 hold."]
    assert [cell.text for cell in page.by_id("AC-1").all("td")[3:]] == ["not named as failed", "—"]
    assert "deploy.sh not planned src/a.py A docs/b.md B" in page.text


def test_a_sparse_plan_is_drawn_from_what_is_there(tmp_path):
    execution = {
        "work_items": [
            {"id": "W-1", "lake_id": "gone"},
            {"id": "W-2", "depends_on": "W-1", "owner": "night shift"},
        ],
        "risk_register": [{"id": "R-1", "likelihood": "Medium", "impact": "high"}],
    }
    page = page_of(tmp_path, {"plan-packet.yaml": {"execution_plan": execution}})
    graph = page.all(with_class="hb-graph")[0]
    assert [node.attrs["href"] for node in graph.all(with_class="hb-node")] == ["#W-1", "#W-2"]
    assert len(graph.all(with_class="hb-arrow")) == 1 and "night shift" in page.by_id("W-2").text
    assert page.all(with_class="hb-heat-3")[1].links == {"R-1": "#R-1"}


def test_research_comes_from_its_own_file_else_from_the_brief(tmp_path):
    brief = {
        "hypothesis": {"primary": {"claim": "Brief's claim"}},
        "stack": {"recommended_primary": "Brief's stack"},
    }
    page = page_of(
        tmp_path, ready_run(research_brief=brief, hypothesis={"primary": {"claim": "Own claim"}})
    )
    summaries = [summary.text for summary in page.all("summary")]
    assert "Stack research Brief's stack" in summaries
    assert next(text for text in summaries if text.startswith("Hypothesis")).endswith("Own claim")


@pytest.mark.parametrize(
    ("signal", "shown"),
    [
        (None, "Not measured"),
        ({"check_pass": True, "gate_status": "not_installed"}, "Not measured"),
        ({"check_pass": True, "gate_status": "skipped"}, "Not measured"),
        (
            {"check_pass": True, "gate_status": "pass", "quality_signal_summary": "CI stub."},
            "Not measured",
        ),
        ({"check_pass": False, "gate_status": "pass"}, "fail"),
        ({"check_pass": True, "gate_status": "degraded"}, "degraded"),
        ({"check_pass": True, "gate_status": "pass"}, "pass"),
    ],
)
def test_sentrux_passes_only_if_it_measured(tmp_path, signal, shown):
    page = page_of(
        tmp_path,
        ready_run(executor_summary={"execution_status": "completed"}, sentrux_signal=signal),
    )
    assert f"allowed Sentrux {shown} " in page.text


def test_an_empty_run_gets_a_page_that_says_so(tmp_path):
    (tmp_path / "project" / RUNS / "run-1").mkdir(parents=True)
    text = page_of(tmp_path, {}).text
    assert "Unknown" in text and "The run has no plan packet." in text and "holds no files" in text


def sample(run):
    folder = REPO / "site/runs" / run
    paths = [path for path in sorted(folder.rglob("*")) if path.suffix in (".yaml", ".json")]
    return {
        p.relative_to(folder).as_posix(): parse_document(p.name, p.read_text("utf-8")).value
        for p in paths
    }


FULL_RUN = (
    sample("sample-ready-with-lakes")
    | sample("sample-repaired")
    | {
        "artifacts/plan-phase-waiver.yaml": sample("sample-waived")[
            "artifacts/plan-phase-waiver.yaml"
        ]
    }
)


def places(value):
    """Each container and key, at every depth."""
    keys = (
        value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ()
    )
    for key in list(keys):
        yield value, key
        yield from places(value[key])


def test_a_field_that_we_do_not_know_is_shown_wherever_it_is(tmp_path):
    files, marks = copy.deepcopy(FULL_RUN), []
    del files["artifacts/benchmark-log.yaml"]
    for mapping in [parent[key] for parent, key in places(files) if isinstance(parent[key], dict)]:
        marks.append(f"novel{len(marks)}x")
        mapping["added_later"] = marks[-1]
    text = page_of(tmp_path, files).text
    assert len(marks) > 100 and [mark for mark in marks if mark not in text] == []


_WRONG = [
    None,
    True,
    -1,
    1e300,
    10**40,
    "",
    "text",
    [],
    [None],
    [[1], {"a": []}],
    {},
    {"id": {"a": 1}},
]


@settings(max_examples=60)
@given(st.integers(), st.sampled_from([0.02, 0.1, 0.4]))
def test_values_of_the_wrong_type_still_give_a_page_that_says_so(tmp_path_factory, seed, share):
    rng, files = random.Random(seed), copy.deepcopy(FULL_RUN)
    for parent, key in list(places(files)):
        if rng.random() < share:
            parent[key] = copy.deepcopy(rng.choice(_WRONG))
    text = page_of(tmp_path_factory.mktemp("wrong"), files).text
    assert "schema fault" in text or "unreadable" in text


@pytest.mark.parametrize("size", [1, 5, 30, 200])
def test_boxes_never_overlap_and_stand_below_their_needs(size):
    rng = random.Random(size)
    keys = [str(n) for n in range(size)]
    needs = {key: rng.sample(keys[:n], min(n, rng.randint(0, 3))) for n, key in enumerate(keys)}
    groups = [
        Group("Phase", [Box(key, key, "", "", "") for key in keys[n : n + 25]])
        for n in range(0, size, 25)
    ]
    drawing = draw_graph(groups, needs, lambda *_: "")
    for a, b in itertools.combinations(drawing.boxes, 2):
        assert abs(a.x - b.x) > drawing.box_width or abs(a.y - b.y) > drawing.box_height
    assert all(box.x + drawing.box_width < drawing.width <= 800 for box in drawing.boxes)
    assert all(
        drawing.boxes[arrow.start].y < drawing.boxes[arrow.end].y for arrow in drawing.arrows
    )
    assert len(drawing.arrows) == sum(map(len, needs.values()))
