import json

import pytest

from harnessbook.review.rules import BLOCKING_RULES
from harnessbook.run_pages.cache import RunCache
from harnessbook.run_pages.reviews import review_runs
from harnessbook.run_records import judge_run, local_runs
from harnessbook.sources.content import read_content
from harnessbook.sources.project import open_project
from tests.support.corpus import CORPUS, REPO, needs_corpus
from tests.support.projects import write_tree
from tests.support.runs import RUNS, document, in_project, item, judged, packet, ready_run

STATUS = "artifacts/plan-phase-status.yaml"


def test_a_broken_file_gives_line_and_cause_and_the_rest_is_judged():
    record = judged(ready_run(stack="options:\n  - name: Phase 1: types\n"))
    broken = document(record, "artifacts/stack.yaml")
    assert (broken["state"], broken["error_line"], broken["content"]) == ("unreadable", 2, None)
    assert "not valid YAML" in broken["error"] and record["verdict"] == "ready"


@pytest.mark.parametrize(
    "text",
    [
        'Here:\n\n```yaml\nschema_version: "1.0.0"\nplan_status: partial\n```\n\na: b: c',
        '{"schema_version": "1.0.0",\n\t"plan_status": "partial"}',
        "\ufeff# A comment\r\n{schema_version: 1.0.0, plan_status: partial}",
    ],
)
def test_files_are_read_as_the_harness_reads_them(text):
    content = document(judged(ready_run(plan_phase_status=text)), STATUS)["content"]
    assert content == {"schema_version": "1.0.0", "plan_status": "partial"}


def test_violations_are_grouped_and_do_not_block():
    items = [{k: v for k, v in item(f"W{n}", extra=1).items() if k != "title"} for n in range(40)]
    record = judged(ready_run(plan_packet=packet(items)))
    groups = document(record, "plan-packet.yaml")["violations"]
    assert [(g["field"], g["count"]) for g in groups] == [("execution_plan.work_items[]", 40)] * 2
    assert record["verdict"] == "ready" and len(record["findings"]) == 1


def test_violations_are_errors_by_the_projects_schema_and_warnings_by_ours():
    files = ready_run(plan_phase_status={"plan_status": "ready"})
    own = {
        ".pi/harness/specs/plan-phase-status.schema.json": {"type": "object", "required": ["owner"]}
    }
    assert [f["severity"] for f in judged(files)["findings"]] == ["warning"]
    assert [f["severity"] for f in judged(files, own)["findings"]] == ["error"]


def test_what_only_sounds_like_command_output_is_kept():
    content = {
        "manifest_patch": {"output": ["a"]},
        "expected_output": "42",
        "build_log": "logs/a.txt",
    }
    record = judged(ready_run(sentrux_manifest_proposal=content))
    assert document(record, "artifacts/sentrux-manifest-proposal.yaml")["content"] == content


def test_a_file_named_after_one_of_the_projects_schemas_is_shown():
    files = ready_run(cost_report={"total": 3}, scratch={"total": 4})
    record = judged(files, {".pi/harness/specs/cost-report.schema.json": {"type": "object"}})
    assert document(record, "artifacts/cost-report.yaml")["content"] == {"total": 3}
    assert document(record, "artifacts/scratch.yaml")["content"] is None


def test_private_files_and_command_output_stay_out_of_the_record(tmp_path):
    line = json.dumps({"kind": "claim", "body": "PRIVATE"})
    files = ready_run(
        benchmark_log={"harness_verify": "fail", "notes": "PRIVATE"},
        hygiene_repair_log={"log": "PRIVATE"},
        plan_approval_audit={"who": "PRIVATE"},
        executor_summary={
            "checks": [{"cmd": "make", "stdout": "PRIVATE"}],
            "log": "$ make\nPRIVATE",
        },
        decomposition="PRIVATE: a: b",
    ) | {
        **dict.fromkeys(
            (
                "events.jsonl",
                "agt-audit.jsonl",
                "debate-messenger/threads/round-1/transcript.jsonl",
            ),
            line,
        ),
        **dict.fromkeys(
            (
                ".env",
                "agents/a/identity.json",
                "plan-review.md",
                "artifacts/revisions/1/stack.yaml",
            ),
            "a: PRIVATE",
        ),
        "trace.json": {"phase": "plan", "artifact_refs": ["PRIVATE"]},
    }
    root = write_tree(tmp_path / "project", in_project(files) | {".env": "a: PRIVATE"})
    (root / RUNS / "run-1/artifacts/stack.yaml").symlink_to(
        write_tree(tmp_path, {"x.yaml": "a: PRIVATE"}) / "x.yaml"
    )
    (root / RUNS / "run-1/artifacts/hypothesis.yaml").symlink_to(root / ".env")
    record = judge_run(open_project(root), "run-1")
    assert "PRIVATE" not in json.dumps(record)
    assert document(record, "artifacts/benchmark-log.yaml")["content"] == {"harness_verify": "fail"}


@pytest.mark.parametrize(
    "written", ["2026-01-05T09:30:00Z", "2026/01/05 09:30 UTC", "2026-01-05t15:00:00+0530"]
)
def test_a_time_is_the_same_however_it_is_spelled(written):
    assert (
        judged(ready_run(run_context={"updated_at": written}))["time"] == "2026-01-05T09:30:00.000Z"
    )


def test_latest_goes_by_recorded_time_then_the_id_then_the_name(tmp_path):
    times = {
        "z": None,
        "b-1700000000000": None,
        "a-1700000000001": None,
        "y": "2026-01-01 12:00:00+02:00",
        "x-1600000000000": "2026-01-01T11:00:00Z",
    }
    files = {
        f"{RUNS}/{name}/run-context.yaml": {"updated_at": time} for name, time in times.items()
    }
    project = open_project(write_tree(tmp_path, files))
    runs, _ = review_runs(read_content(project), local_runs(project), RunCache("unused", 0))
    assert [run.record["run_id"] for run in runs] == list(times)[::-1]
    assert judge_run(project, "latest")["time"] == "2026-01-01T11:00:00.000Z"


@pytest.mark.parametrize(
    ("run", "verdict", "blocks", "approved", "remediation", "attempts"),
    [
        ("ready-with-lakes", "ready", [], False, None, None),
        ("blocked-by-cycle", "blocked", ["Dependency cycle"], False, None, None),
        ("waived", "ready", [], True, None, None),
        ("repaired", "ready", [], True, "pass", 2),
        ("plan-gap", "ready", [], True, "plan_gap", 0),
        ("awaiting-review", "unknown", [], False, None, None),
    ],
)
def test_the_samples_tell_their_stories(run, verdict, blocks, approved, remediation, attempts):
    record = judge_run(open_project(REPO), f"sample-{run}")
    outcome = record["outcome"] or {}
    assert (record["verdict"], record["approval"]["approved"]) == (verdict, approved)
    assert [BLOCKING_RULES[r["rule"]] for r in record["reasons"] if r["blocks"]] == blocks
    assert (outcome.get("remediation_class"), outcome.get("steer_attempts")) == (
        remediation,
        attempts,
    )


@needs_corpus
@pytest.mark.parametrize(
    ("run", "profile"),
    [("minimal-med", "standard"), ("minimal-low-light", "light"), ("minimal-med-fast", "fast")],
)
def test_the_corpus_fixtures_are_ready_with_evidence_missing(run, profile):
    record = judge_run(open_project(CORPUS / "ultimate-pi"), run)
    assert (record["verdict"], record["review"]["profile"], record["approval"]["approved"]) == (
        "ready",
        profile,
        False,
    )
    assert record["evidence_missing"] and record["outcome"] is None


@needs_corpus
def test_the_trace_only_run_is_unknown():
    record = judge_run(open_project(CORPUS / "ultimate-pi"), "latest")
    assert (record["verdict"], record["dag"]["status"], record["review"]["status"]) == (
        "unknown",
    ) * 3
