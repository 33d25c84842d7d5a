"""Small runs that pass both gates until a test changes them."""

import tempfile
from pathlib import Path

from harnessbook.run_records import judge_run
from harnessbook.sources.project import open_project
from tests.support.projects import write_tree

RUNS = ".pi/harness/runs"


def item(item_id, needs=(), **fields):
    return {
        "work_item_id": item_id,
        "phase_id": "P1",
        "title": f"Do {item_id}",
        "description": "Some work.",
        "depends_on": list(needs),
        "files": [f"src/{item_id}.py"],
        "parallel_safe": True,
        "done_criteria": {"type": "test", "spec": "pytest"},
        "acceptance_check_ids": ["AC-1", "AC-2", "AC-3"],
    } | fields


def packet(items=None, *, risk="low", critical_path=(), **plan_fields):
    """A valid packet. The last item goes in the last phase, and the rest in the first."""
    items = [dict(entry) for entry in items or (item("A"), item("B", ["A"]), item("C", ["B"]))]
    items[-1]["phase_id"] = "P2"
    phases = [
        {
            "phase_id": phase,
            "name": f"Phase {phase}",
            "objective": "Make progress.",
            "entry_criteria": ["Ready"],
            "exit_criteria": ["Done"],
            "milestone": "M",
            "work_item_ids": [i["work_item_id"] for i in items if i["phase_id"] == phase],
        }
        for phase in ("P1", "P2")
    ]
    lists = dict.fromkeys(("in_scope", "out_of_scope", "assumptions", "external_dependencies"), ())
    return {
        "schema_version": "1.0.0",
        "contract_version": "1.1.0",
        "plan_id": "plan-7",
        "task_id": "task-7",
        "scope": "Add a wish list.",
        "assumptions": [],
        "risk_level": risk,
        "acceptance_checks": [{"id": f"AC-{n}", "description": f"Check {n}"} for n in (1, 2, 3)],
        "rollback_plan": {
            "revert_commit_ready": True,
            "rollback_artifacts": {
                "revert_command": "git revert",
                "revert_branch": "main",
                "patch_bundle": "x",
            },
        },
        "execution_plan": {
            "schema_version": "1.0.0",
            "phases": phases,
            "work_items": items,
            "sprint_contract": {**lists, "definition_of_done": "All checks pass."},
            "wbs_dictionary": [],
            "risk_register": [],
            "schedule_metadata": {
                "critical_path_work_item_ids": list(critical_path),
                "parallel_groups": [],
                "schedule_baseline_note": "None.",
            },
            "dag_validation": {
                "status": "pass",
                "topological_order": [],
                "cycles": [],
                "conflicts": [],
            },
        }
        | plan_fields,
    }


def review_round(focus="all", ready=True, **fields):
    return {
        "schema_version": "1.0.0",
        "round_index": 1,
        "debate_round_focus": focus,
        "round_summary": f"Looked at {focus}.",
        "review_gate_ready": ready,
        "recommended_packet_patches": [],
    } | fields


def ready_run(**changes):
    """Files of a ready run. In a keyword, `_` stands for `-`; the file goes in artifacts/."""
    files = {"plan-packet.yaml": packet(), "artifacts/review-round-r1.yaml": review_round()}
    for name, content in changes.items():
        name = name.replace("_", "-")
        at_top = name in ("plan-packet", "run-context", "research-brief")
        files[f"{name}.yaml" if at_top else f"artifacts/{name}.yaml"] = content
    return {name: content for name, content in files.items() if content is not None}


def in_project(files, run_id="run-1"):
    return {f"{RUNS}/{run_id}/{name}": content for name, content in files.items()}


def judged(files, project_files=None):
    with tempfile.TemporaryDirectory() as folder:
        root = write_tree(Path(folder), in_project(files) | (project_files or {}))
        (root / RUNS / "run-1").mkdir(parents=True, exist_ok=True)
        return judge_run(open_project(root), "run-1")


def rules(entries):
    return [entry["rule"] for entry in entries]


def document(record, path):
    return next(entry for entry in record["documents"] if entry["path"] == path)
